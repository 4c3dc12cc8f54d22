# yaml-language-server: $schema=../../schema.json
# What the product itself decides. The admin's text adds the rules.
origin: ${SITE_URL:-https://blog.example}
sitemaps: /sitemap.xml
environments:
  staging: { hosts: staging.blog.example, hide: noindex }
  private: { hide: disallow }
