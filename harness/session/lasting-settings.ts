import type { Given } from "../base/settings.ts";
import { textOf } from "../base/settings.ts";

/** These decide where and how fast the work is done, never its results. The queue's address may hold a password. */
const INCIDENTAL = ["out", "force", "report", "resume", "workers", "queue"];

export function lastingSettings(given: Given): Record<string, string> {
  const entries = Object.entries(given).map(([name, value]) => [name, textOf(name, value)] as const);
  return Object.fromEntries(
    entries.filter(([name, text]) => text !== undefined && !INCIDENTAL.includes(name)),
  ) as Record<string, string>;
}
