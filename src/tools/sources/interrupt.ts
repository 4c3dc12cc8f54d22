const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `cleanUp` before a signal ends the process, or else when the returned function is called. */
export function onInterrupt(cleanUp: () => void): () => void {
  const finish = (signal?: string): void => {
    cleanUp();
    for (const each of SIGNALS) process.off(each, finish);
    if (signal) process.kill(process.pid, signal);
  };
  for (const each of SIGNALS) process.prependListener(each, finish);
  return finish;
}
