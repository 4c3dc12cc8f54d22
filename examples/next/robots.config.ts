import { defineConfig } from "robotsmith";

export default defineConfig({
  origin: "https://shop.example",
  sitemaps: "/sitemap.xml",
  locales: ["de"],
  groups: [
    { userAgent: "*", disallow: "/account", accept: "unseen-noindex" },
    { bots: "ai-training", disallow: "/" },
  ],
  robotsTag: [{ path: "/*.pdf$", value: "noindex" }],
  environments: { staging: { hosts: "staging.shop.example", hide: "disallow" } },
});
