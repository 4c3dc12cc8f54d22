# The keys that config format 2 added, and what later formats read otherwise. Never edit this file.
origin: https://www.shop.example
sitemaps: /sitemap.xml
locales: [de, pt-BR]

groups:
  - {
      userAgent: "*",
      disallow: [/checkout, /de/impressum, "/*/print", "/x{y"],
      allow: /checkout/help,
    }
  - { userAgent: "*", disallow: /api/, locales: [] }
  - { userAgent: UptimeRobot, crawlDelay: 1 }
  - { bots: ai-training, disallow: / }

robotsTag:
  - { path: /archive/, value: noindex }
  - { path: /archive/$, value: index }
  - { path: /docs/, value: noindex, userAgent: Google-Extended }

environments:
  staging: { hosts: "*", hide: noindex }
  partner:
    { hosts: partner.shop.example, hide: noindex, groups: { userAgent: "*", disallow: /api/ } }
  french: { hosts: shop.fr, groups: { userAgent: "*", disallow: /panier } }
  austrian: { origin: https://www.shop.at }
  local: { origin: http://localhost:3000, hide: disallow }

expect:
  - {
      userAgent: Googlebot,
      index: [/archive/, https://staging.shop.example/a],
      noindex: /de/archive/1,
    }
  - { userAgent: Googlebot, disallow: ["/x{y", https://shop.fr/checkout], allow: /a/../checkout }
  - { userAgent: Googlebot, host: www.shop.at, noindex: / }
  - { userAgent: Google-Extended, noindex: /docs/a }
