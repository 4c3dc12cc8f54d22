/**
 * Whether less than so many milliseconds have passed since a reading of `Date.now()`. A clock that
 * is set back ends the wait, where a deadline would stretch it.
 */
export function isWithin(milliseconds: number, since: number): boolean {
  return Math.abs(Date.now() - since) < milliseconds;
}
