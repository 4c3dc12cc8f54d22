import type { OperatorPage } from "./bot.js";

/** The bots that presets expand to, by operator. The categories are model-labelled. */
export const CURATED = [
  {
    operator: "OpenAI",
    docs: "https://developers.openai.com/api/docs/bots",
    bots: [
      { name: "GPTBot", category: "ai-training", proof: "gptBot" },
      { name: "OAI-SearchBot", category: "ai-search", proof: "openAiSearch" },
      { name: "ChatGPT-User", category: "ai-assistant", mayIgnoreRules: true, proof: "chatGpt" },
      { name: "OAI-AdsBot", category: "advertising", proof: "openAiAds" },
    ],
  },
  {
    operator: "Anthropic",
    docs: "https://support.claude.com/en/articles/8896518",
    bots: [
      { name: "ClaudeBot", category: "ai-training", proof: "claude" },
      { name: "Claude-SearchBot", category: "ai-search", proof: "claude" },
      // It also runs on people's own machines, so Anthropic's list is no proof for it.
      { name: "Claude-User", category: "ai-assistant" },
      { name: "anthropic-ai", category: "ai-training" },
      { name: "Claude-Web", category: "ai-training" },
    ],
  },
  {
    operator: "Google",
    docs: "https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers",
    ignoresCrawlDelay: true,
    proof: "google",
    bots: [
      { name: "Googlebot", category: "search" },
      { name: "Googlebot-Image", category: "search", follows: ["Googlebot"] },
      { name: "Googlebot-Video", category: "search", follows: ["Googlebot"] },
      { name: "Googlebot-News", category: "search", follows: ["Googlebot"], controlOnly: true },
      { name: "Google-InspectionTool", category: "search", follows: ["Googlebot"] },
      { name: "GoogleOther", category: "search" },
      { name: "GoogleOther-Image", category: "search", follows: ["GoogleOther"] },
      { name: "GoogleOther-Video", category: "search", follows: ["GoogleOther"] },
      { name: "Google-CloudVertexBot", category: "ai-search", follows: ["Googlebot"] },
      { name: "Google-Extended", category: "ai-training", controlOnly: true, proof: undefined },
    ],
  },
  {
    operator: "Google",
    docs: "https://developers.google.com/crawling/docs/crawlers-fetchers/google-special-case-crawlers",
    ignoresCrawlDelay: true,
    proof: "google",
    bots: [
      { name: "AdsBot-Google", category: "advertising", ignoresWildcard: true },
      { name: "AdsBot-Google-Mobile", category: "advertising", ignoresWildcard: true },
      { name: "Mediapartners-Google", category: "advertising", ignoresWildcard: true },
      { name: "APIs-Google", category: "monitoring", ignoresWildcard: true, proof: undefined },
      {
        name: "Google-Safety",
        category: "scanner",
        ignoresWildcard: true,
        mayIgnoreRules: true,
        proof: undefined,
      },
      { name: "Storebot-Google", category: "search", mayIgnoreRules: true },
    ],
  },
  {
    operator: "Google",
    docs: "https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers",
    ignoresCrawlDelay: true,
    mayIgnoreRules: true,
    bots: [
      { name: "FeedFetcher-Google", category: "feed-reader" },
      { name: "Google-Site-Verification", category: "monitoring" },
      { name: "Google-Agent", category: "ai-assistant" },
      { name: "Google-GeminiNotebook", category: "ai-assistant" },
    ],
  },
  {
    operator: "Apple",
    docs: "https://support.apple.com/119829",
    ignoresCrawlDelay: true,
    bots: [
      { name: "Applebot", category: "search", follows: ["Googlebot"], proof: "apple" },
      { name: "Applebot-Extended", category: "ai-training", controlOnly: true },
    ],
  },
  {
    operator: "Meta",
    docs: "https://developers.facebook.com/docs/sharing/webmasters/web-crawlers",
    bots: [
      { name: "meta-externalagent", category: "ai-training" },
      { name: "meta-webindexer", category: "ai-search" },
      { name: "meta-externalfetcher", category: "ai-assistant", mayIgnoreRules: true },
      { name: "meta-externalads", category: "advertising" },
      { name: "facebookexternalhit", category: "social-preview", mayIgnoreRules: true },
    ],
  },
  {
    operator: "Amazon",
    docs: "https://developer.amazon.com/amazonbot",
    ignoresCrawlDelay: true,
    bots: [
      { name: "Amazonbot", category: "ai-training", proof: "amazon" },
      { name: "Amzn-SearchBot", category: "ai-search" },
      { name: "Amzn-User", category: "ai-assistant", mayIgnoreRules: true },
    ],
  },
  {
    operator: "Perplexity",
    docs: "https://docs.perplexity.ai/docs/resources/perplexity-crawlers",
    bots: [
      { name: "PerplexityBot", category: "ai-search", proof: "perplexityBot" },
      {
        name: "Perplexity-User",
        category: "ai-assistant",
        mayIgnoreRules: true,
        proof: "perplexityUser",
      },
    ],
  },
  {
    operator: "ByteDance",
    docs: "https://zhanzhang.toutiao.com/docs/intro/26899",
    bots: [{ name: "Bytespider", category: "ai-training" }],
  },
  {
    operator: "Common Crawl",
    docs: "https://commoncrawl.org/ccbot",
    bots: [{ name: "CCBot", category: "ai-training", proof: "commonCrawl" }],
  },
  {
    operator: "Mistral AI",
    docs: "https://docs.mistral.ai/robots",
    bots: [
      { name: "MistralAI-Training", category: "ai-training" },
      { name: "MistralAI-Index", category: "ai-search" },
      { name: "MistralAI-User", category: "ai-assistant" },
    ],
  },
  {
    operator: "Moonshot AI",
    docs: "https://www.kimi.ai/policies/kimi-crawlers",
    bots: [
      { name: "KimiBot", category: "ai-training" },
      { name: "Kimi-SearchBot", category: "ai-search" },
      { name: "Kimi-User", category: "ai-assistant" },
    ],
  },
  {
    operator: "Cohere",
    docs: "https://docs.cohere.com/docs/cohere-web-crawlers",
    bots: [
      { name: "cohere-training-data-crawler", category: "ai-training" },
      { name: "cohere-ai", category: "ai-assistant" },
    ],
  },
  {
    operator: "Ai2",
    docs: "https://allenai.org/crawler",
    bots: [
      { name: "AI2Bot", category: "ai-training" },
      { name: "Ai2Bot-Dolma", category: "ai-training", follows: ["AI2Bot"] },
    ],
  },
  {
    operator: "NICT",
    docs: "https://ucri.nict.go.jp/en/icccrawler.html",
    bots: [{ name: "ICC-Crawler", category: "ai-training" }],
  },
  {
    operator: "Webz.io",
    docs: "https://webz.io/bot.html",
    bots: [{ name: "webzio-extended", category: "ai-training" }],
  },
  {
    operator: "Microsoft",
    docs: "https://www.bing.com/webmasters/help/which-crawlers-does-bing-use-8c184ec0",
    bots: [
      {
        name: "Bingbot",
        category: "search",
        follows: ["msnbot"],
        maxCrawlDelay: 30,
        proof: "bing",
      },
      { name: "msnbot", category: "search" },
      { name: "BingPreview", category: "search", proof: "bing" },
      { name: "adidxbot", category: "advertising", proof: "bing" },
    ],
  },
  {
    operator: "Yandex",
    docs: "https://yandex.com/support/webmaster/en/robot-workings/check-yandex-robots",
    ignoresCrawlDelay: true,
    proof: "yandex",
    bots: [
      { name: "YandexBot", category: "search", follows: ["Yandex"] },
      { name: "YandexImages", category: "search", follows: ["Yandex"] },
      { name: "YandexVideo", category: "search", follows: ["Yandex"] },
      { name: "YandexMedia", category: "search", follows: ["Yandex"] },
      { name: "YandexNews", category: "search", follows: ["Yandex"] },
      { name: "YandexBlogs", category: "search", follows: ["Yandex"] },
      { name: "YandexMobileBot", category: "search", ignoresWildcard: true },
      { name: "YandexFavicons", category: "search", ignoresWildcard: true },
      { name: "YandexAccessibilityBot", category: "search", ignoresWildcard: true },
      { name: "YandexDirect", category: "advertising", ignoresWildcard: true },
      {
        name: "YandexMetrika",
        category: "monitoring",
        ignoresWildcard: true,
        mayIgnoreRules: true,
      },
    ],
  },
  {
    operator: "Baidu",
    docs: "https://www.baidu.com/search/robots_english.html",
    proof: "baidu",
    bots: [
      { name: "Baiduspider", category: "search" },
      { name: "Baiduspider-render", category: "search", follows: ["Baiduspider"] },
      { name: "Baiduspider-image", category: "search", follows: ["Baiduspider"] },
      { name: "Baiduspider-video", category: "search", follows: ["Baiduspider"] },
      { name: "Baiduspider-news", category: "search", follows: ["Baiduspider"] },
    ],
  },
  {
    operator: "DuckDuckGo",
    docs: "https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot",
    bots: [{ name: "DuckDuckBot", category: "search" }],
  },
  {
    operator: "DuckDuckGo",
    docs: "https://duckduckgo.com/duckduckgo-help-pages/results/duckassistbot",
    bots: [{ name: "DuckAssistBot", category: "ai-search", proof: "duckAssist" }],
  },
  {
    operator: "Yahoo",
    docs: "https://help.yahoo.com/kb/SLN22600.html",
    bots: [{ name: "Slurp", category: "search" }],
  },
  {
    operator: "Naver",
    docs: "https://searchadvisor.naver.com/guide/seo-basic-robots",
    bots: [{ name: "Yeti", category: "search" }],
  },
  {
    operator: "Seznam",
    docs: "https://o-seznam.cz/napoveda/vyhledavani/en/seznambot-crawler/",
    bots: [{ name: "SeznamBot", category: "search" }],
  },
  {
    operator: "Huawei",
    docs: "https://webmaster.petalsearch.com/site/petalbot",
    bots: [{ name: "PetalBot", category: "search", proof: "petal" }],
  },
  {
    operator: "Qwant",
    docs: "https://help.qwant.com/bot/",
    bots: [{ name: "Qwantbot", category: "search" }],
  },
  {
    operator: "Mojeek",
    docs: "https://www.mojeek.com/bot.html",
    bots: [{ name: "MojeekBot", category: "search" }],
  },
  {
    operator: "Sogou",
    docs: "https://www.sogou.com/docs/help/webmasters.htm",
    bots: [{ name: "Sogou web spider", category: "search" }],
  },
  {
    operator: "Ahrefs",
    docs: "https://ahrefs.com/robot",
    bots: [
      { name: "AhrefsBot", category: "seo" },
      { name: "AhrefsSiteAudit", category: "seo", mayIgnoreRules: true },
    ],
  },
  {
    operator: "Semrush",
    docs: "https://www.semrush.com/bot/",
    bots: [
      { name: "SemrushBot", category: "seo", maxCrawlDelay: 10 },
      { name: "SiteAuditBot", category: "seo" },
    ],
  },
  {
    operator: "Majestic",
    docs: "https://mj12bot.com/",
    bots: [{ name: "MJ12bot", category: "seo", maxCrawlDelay: 20 }],
  },
  {
    operator: "Moz",
    docs: "https://moz.com/help/moz-procedures/crawlers/dotbot",
    bots: [{ name: "DotBot", category: "seo" }],
  },
  {
    operator: "Moz",
    docs: "https://moz.com/help/moz-procedures/crawlers/rogerbot",
    bots: [{ name: "rogerbot", category: "seo" }],
  },
  {
    operator: "DataForSEO",
    docs: "https://dataforseo.com/dataforseo-bot",
    bots: [{ name: "DataForSeoBot", category: "seo" }],
  },
  {
    operator: "SE Ranking",
    docs: "https://help.seranking.com/en/blex-crawler",
    bots: [{ name: "BLEXBot", category: "seo" }],
  },
  {
    operator: "Screaming Frog",
    docs: "https://www.screamingfrog.co.uk/guides/robots-txt/",
    bots: [
      {
        name: "Screaming Frog SEO Spider",
        category: "seo",
        follows: ["Googlebot"],
        mayIgnoreRules: true,
        isSelfHosted: true,
      },
    ],
  },
  {
    operator: "Babbar",
    docs: "https://www.babbar.tech/crawler",
    bots: [{ name: "Barkrowler", category: "seo" }],
  },
  {
    operator: "Serpstat",
    docs: "https://serpstatbot.com/",
    bots: [{ name: "serpstatbot", category: "seo" }],
  },
  {
    operator: "Internet Archive",
    docs: "https://archive.org/details/archive.org_bot",
    bots: [
      { name: "archive.org_bot", category: "archiver" },
      { name: "ia_archiver", category: "archiver" },
    ],
  },
  {
    operator: "X",
    docs: "https://developer.x.com/en/docs/x-for-websites/cards/guides/getting-started",
    bots: [{ name: "Twitterbot", category: "social-preview" }],
  },
  {
    operator: "LinkedIn",
    docs: "https://www.linkedin.com/robots.txt",
    bots: [{ name: "LinkedInBot", category: "social-preview" }],
  },
  {
    operator: "Slack",
    docs: "https://api.slack.com/robots",
    mayIgnoreRules: true,
    bots: [
      { name: "Slackbot", category: "social-preview" },
      { name: "Slackbot-LinkExpanding", category: "social-preview", follows: ["Slackbot"] },
    ],
  },
  {
    operator: "Discord",
    docs: "https://docs.discord.com/developers/link-previews/overview",
    bots: [{ name: "Discordbot", category: "social-preview" }],
  },
  {
    operator: "Telegram",
    docs: "https://telegram.org/blog/link-preview",
    bots: [{ name: "TelegramBot", category: "social-preview" }],
  },
  {
    operator: "Pinterest",
    docs: "https://help.pinterest.com/en/business/article/pinterest-crawler",
    bots: [{ name: "Pinterestbot", category: "social-preview", proof: "pinterest" }],
  },
  {
    operator: "Feedbin",
    docs: "https://feedbin.com/",
    bots: [{ name: "Feedbin", category: "feed-reader" }],
  },
  {
    operator: "UptimeRobot",
    docs: "https://uptimerobot.com/help/locations/",
    bots: [{ name: "UptimeRobot", category: "monitoring" }],
  },
] as const satisfies readonly OperatorPage[];
