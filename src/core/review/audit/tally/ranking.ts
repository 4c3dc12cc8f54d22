/** A comparison that puts the busiest first. Ties go by name, so that no order of lines shows. */
export function busiestFirst<T extends { readonly requests: number }>(
  nameOf: (item: T) => string,
): (a: T, b: T) => number {
  return (a, b) => b.requests - a.requests || (nameOf(a) < nameOf(b) ? -1 : 1);
}
