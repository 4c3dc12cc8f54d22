/** One sign for each path: `+` if the bot may index it, `n` if it may only fetch it, and else `-`. */
export const verdictsOf = (policy, agent, paths) =>
  paths
    .map((path) => policy.inspect(agent, path))
    .map(({ allowed, indexable }) => (indexable ? "+" : allowed ? "n" : "-"))
    .join("");
