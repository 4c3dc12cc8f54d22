import type { OnFailure } from "../async.js";
import { readClient } from "../bots/identify.js";
import type { Policy } from "../robotstxt/policy.js";
import type { Handler, RequestReader } from "./exchange.js";
import { createReporter } from "./faults.js";
import { checkGuardOptions, type GuardOptions } from "./guard-options.js";
import { hookedGuard } from "./hooked-guard.js";
import { brokenRule } from "./judge.js";
import { openSource, type PolicySource } from "./policy-source.js";
import { disallowed } from "./refusals.js";
import { tagsFor } from "./tag-header.js";
import { resolveTarget } from "./target.js";

/** Refuses what the published file forbids to a client that says it is a bot. */
export function createGuard<R>(
  source: PolicySource<R>,
  options: GuardOptions<R>,
  reader: RequestReader<R>,
): Handler<R> {
  checkGuardOptions(options);
  const { mode, onDecision, skip, pace, verify } = options;
  const policies = openSource(source, options, reader);
  const onlyPolicy = policies.all?.length === 1 && policies.all[0];
  const hasHooks = mode === "report" || onDecision || skip || pace || verify;
  return onlyPolicy && !hasHooks
    ? plainGuard(onlyPolicy, reader, createReporter(options.onError)("guard"))
    : hookedGuard(policies, options, reader);
}

/** With one policy and no hooks, none of the app's code runs, so there is nothing to wait for. */
function plainGuard<R>(policy: Policy, reader: RequestReader<R>, report: OnFailure): Handler<R> {
  return function guard(request) {
    const client = readClient(reader.header(request, "user-agent"));
    if (!client) return undefined;
    try {
      const target = resolveTarget(reader.url(request));
      if (target === undefined) return undefined;
      const rule = brokenRule(policy, client, reader.method(request), target);
      return rule && { answer: disallowed(rule).answer, tags: tagsFor(policy, target) };
    } catch (failure) {
      return report(failure);
    }
  };
}
