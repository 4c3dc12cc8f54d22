export type { BotCategory } from "./core/bots/bot.js";
export type { BotName, UserAgent } from "./core/bots/catalog.js";
export { type Identity, identify } from "./core/bots/identify.js";
export type { DiagnosticCode, WarningCode } from "./core/codes.js";
export { type CompileOptions, compile } from "./core/config/compile/compile.js";
export {
  type ContentSignal,
  type ContentUsage,
  defineConfig,
  type EnvironmentConfig,
  type Expectation,
  type GroupConfig,
  type RobotsConfig,
  type RobotsTagConfig,
} from "./core/config/schema/types.js";
export {
  type ConfigPath,
  type Diagnostic,
  RobotsConfigError,
  type Severity,
} from "./core/diagnostic.js";
export type { FaultSource } from "./core/http/faults.js";
export type { Claim, Decision, GuardOptions, Verifier } from "./core/http/guard-options.js";
export type { PaceOptions, PaceStore } from "./core/http/pace.js";
export type { PolicySource } from "./core/http/policy-source.js";
export { type Reloadable, type ReloadOptions, reloadable } from "./core/http/reloadable.js";
export type { RobotsOptions } from "./core/http/serve.js";
export {
  type AccessChange,
  type Change,
  diff,
  type SettingChange,
} from "./core/review/diff/diff.js";
export { type Imported, toConfig } from "./core/review/import/to-config.js";
export { lint } from "./core/review/lint/lint.js";
export type { Agent, Comment, Directive, Group, Rule, Sitemap } from "./core/robotstxt/document.js";
export { serialize } from "./core/robotstxt/serialize.js";
export { parse } from "./core/site/parse.js";
export type { Policy } from "./core/site/policy.js";
export type { Inspection, Verdict } from "./core/site/verdict.js";
