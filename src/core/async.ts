export type MaybePromise<T> = T | Promise<T>;

export type OnFailure = (failure: unknown) => undefined;

export function isThenable<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
}

/** Like `then`, but synchronous when the value is already there. */
export function andThen<T, U>(
  value: T | PromiseLike<T>,
  next: (value: T) => MaybePromise<U>,
): MaybePromise<U> {
  return isThenable(value) ? Promise.resolve(value).then(next) : next(value);
}

/** Runs work that may throw or reject, and gives `undefined` if it does. */
export function attempt<T>(
  work: () => T | PromiseLike<T>,
  onFailure: OnFailure,
): MaybePromise<T | undefined> {
  try {
    const result = work();
    return isThenable(result) ? Promise.resolve(result).catch(onFailure) : result;
  } catch (failure) {
    return onFailure(failure);
  }
}

/** @param inBackground Keeps the timer from holding the process open. */
export function withDeadline<T>(
  work: T | PromiseLike<T>,
  milliseconds: number,
  inBackground = false,
): MaybePromise<T> {
  if (!isThenable(work)) return work;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`No answer within ${milliseconds} ms.`)),
      milliseconds,
    );
    // In a Worker or in Deno, a timer is only a number.
    if (inBackground) timer.unref?.();
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
