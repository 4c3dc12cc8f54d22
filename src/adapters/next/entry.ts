import type { NextConfig } from "next";
import type { Condition } from "./conditions.js";

export type HeaderEntry = Awaited<ReturnType<NonNullable<NextConfig["headers"]>>>[number];
export type Audience = { has?: Condition[]; missing?: Condition[] };

/** Vercel takes 2,048 routes of every kind, and Next tries each entry on every request. */
const MOST_ENTRIES = 400;

/**
 * OpenNext puts the source's parameters into a header's value, and calls an unnamed one `0`, which
 * would spoil `max-snippet:0`. So the group has a name.
 */
export function entry(regex: string, audience: Audience, values: object): HeaderEntry {
  const headers = Object.entries(values).map(([key, value]) => ({ key, value }));
  return { source: `/:robots(${regex})`, basePath: false, locale: false, ...audience, headers };
}

/** Next takes a source of 4,096 characters, and Vercel 16 conditions of as many. */
export function fit(entries: HeaderEntry[]): boolean {
  const fits = ({ source, has = [], missing = [] }: HeaderEntry): boolean =>
    [has, missing].every(({ length }) => length <= 16) &&
    [source, ...[...has, ...missing].map(({ value = "" }) => value)].every(
      ({ length }) => length <= 4096,
    );
  return entries.length <= MOST_ENTRIES && entries.every(fits);
}
