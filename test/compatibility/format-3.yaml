# Every key that format 3 added, and what later releases warn of.
sitemaps: https://www.shop.de/sitemap.xml
locales: [en]
accept: [unseen-noindex, hidden-catch-all]
groups:
  - {
      userAgent: "*",
      allow: /blog/,
      disallow: [/checkout, "/*?session="],
      contentSignal: { aiTrain: false },
    }
  - { userAgent: GPTBot, disallow: /checkout, accept: opens-closed-path }
robotsTag:
  - { path: /archive/, value: noindex }
  - { path: /archive/$, value: index }
environments:
  fr:
    origin: https://www.shop.fr
    inherit: true
    groups: { userAgent: "*", disallow: /panier }
    robotsTag: { path: /mentions$, value: noindex }
  ch:
    origin: https://www.shop.ch
    locales: [it]
    license: /license.xml
    groups: { userAgent: "*", allow: /blog/, disallow: [/checkout, "/*?"] }
  preview: { hosts: "*.vercel.app", hide: disallow }
  staging: { hosts: qa.shop.de, origin: https://www.shop.de, hide: noindex }
expect:
  - { userAgent: Googlebot, index: https://www.shop.fr/, noindex: https://www.shop.fr/mentions }
  - { userAgent: Googlebot, noindex: https://www.shop.de/ }
