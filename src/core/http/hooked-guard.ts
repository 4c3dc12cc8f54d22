import { andThen, attempt, type MaybePromise } from "../async.js";
import type { Client } from "../bots/client.js";
import { identityOf, readClient } from "../bots/identify.js";
import { isRobotsPath } from "../robotstxt/path.js";
import type { Policy, Verdict } from "../robotstxt/policy.js";
import type { Handler, Outcome, Peer, RequestReader } from "./exchange.js";
import { createReporter } from "./faults.js";
import type { Decision, GuardOptions } from "./guard-options.js";
import { enforcedDelay, judge } from "./judge.js";
import { invalidOptions } from "./options.js";
import { memoryPacer, paceKey, storePacer } from "./pace.js";
import type { Policies } from "./policy-source.js";
import { disallowed, impostor, type Refusal, tooFast } from "./refusals.js";
import { tagsFor } from "./tag-header.js";
import { resolveTarget } from "./target.js";

/** A machine's request, with what the policy says of it. */
interface Case<R> {
  readonly request: R;
  readonly client: Client;
  readonly policy: Policy;
  readonly target: string;
  readonly verdict: Verdict | undefined;
}

/** The guard with everything that can wait or fail: a policy to look up, hooks, `pace`, `verify`. */
export function hookedGuard<R>(
  policies: Policies<R>,
  options: GuardOptions<R>,
  reader: RequestReader<R>,
): Handler<R> {
  const { mode = "block", onDecision, skip, pace, verify, clientAddress } = options;
  if ((pace || verify) && !clientAddress && !reader.peer) {
    throw invalidOptions(
      "pace and verify need the client's address, which a Request does not carry. Add the option clientAddress.",
    );
  }
  const pacer = pace && (pace !== true && pace.store ? storePacer(pace.store) : memoryPacer());
  const reporter = createReporter(options.onError);
  const report = {
    guard: reporter("guard"),
    hook: reporter("onDecision"),
    pace: reporter("pace"),
    verify: reporter("verify"),
  };

  function peerOf(request: R): Peer {
    if (reader.peer && !clientAddress) return reader.peer(request);
    return { address: clientAddress?.(request) ?? undefined, proxied: false };
  }

  function checkIdentity({ request, client }: Case<R>): MaybePromise<Refusal | undefined> {
    if (!verify || !client.bot) return undefined;
    const isGenuine = attempt(
      () => verify({ name: client.name, ...peerOf(request) }, report.verify),
      report.verify,
    );
    return andThen(isGenuine, (genuine) => (genuine === false ? impostor(client) : undefined));
  }

  function checkPace({ request, client, verdict }: Case<R>): MaybePromise<Refusal | undefined> {
    const delay = pacer && enforcedDelay(client, verdict);
    const address = delay && peerOf(request).address;
    if (!address) return undefined;
    const wait = attempt(
      () => pacer(paceKey(client.key, address, policies.hostOf(request)), delay),
      report.pace,
    );
    return andThen(wait, (seconds) => (seconds ? tooFast(delay, seconds) : undefined));
  }

  function findRefusal(current: Case<R>): MaybePromise<Refusal | undefined> {
    const { verdict, target } = current;
    if (verdict?.rule && !verdict.allowed) return disallowed(verdict.rule);
    if (!(verify || pacer) || isRobotsPath(target)) return undefined;
    return andThen(checkIdentity(current), (refusal) => refusal ?? checkPace(current));
  }

  function describe(
    { request, client, target, verdict }: Case<R>,
    refusal: Refusal | undefined,
  ): Decision {
    return {
      time: new Date().toISOString(),
      result: refusal?.result ?? "allowed",
      refused: refusal !== undefined && mode === "block",
      bot: client.name,
      category: identityOf(client).category,
      rule: verdict?.rule,
      method: reader.method(request),
      host: policies.hostOf(request),
      path: target,
      address: peerOf(request).address,
      userAgent: reader.header(request, "user-agent") ?? "",
    };
  }

  function conclude(current: Case<R>, refusal: Refusal | undefined): Outcome | undefined {
    const hookFailed =
      onDecision && !notify(() => onDecision(describe(current, refusal)), report.hook);
    if (!refusal || mode === "report" || hookFailed) return undefined;
    return { answer: refusal.answer, tags: tagsFor(current.policy, current.target) };
  }

  function decide(request: R, client: Client, policy: Policy): MaybePromise<Outcome | undefined> {
    const target = resolveTarget(reader.url(request));
    if (target === undefined) return undefined;
    const verdict = judge(policy, client, reader.method(request), target);
    if (!verdict && !client.bot) return undefined;
    const current = { request, client, policy, target, verdict };
    return andThen(findRefusal(current), (refusal) => conclude(current, refusal));
  }

  function examine(request: R, client: Client): MaybePromise<Outcome | undefined> {
    return andThen(policies.find(request), (policy) => policy && decide(request, client, policy));
  }

  function unlessSkipped(request: R, client: Client): MaybePromise<Outcome | undefined> {
    if (!skip) return examine(request, client);
    return andThen(skip(request), (skipped) => (skipped ? undefined : examine(request, client)));
  }

  return function guard(request) {
    const client = readClient(reader.header(request, "user-agent"));
    return client && attempt(() => unlessSkipped(request, client), report.guard);
  };
}

/** Calls a hook without waiting for it. False if it threw, which lets the request through. */
function notify(hook: () => unknown, report: (failure: unknown) => void): boolean {
  let failed = false;
  void attempt(hook, (failure) => {
    failed = true;
    report(failure);
  });
  return !failed;
}
