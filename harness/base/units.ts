import { InputError, quoted } from "../../games/input-error.ts";

function quantity(units: Record<string, number>, low: number, high: number, expected: string) {
  return (text: string): number => {
    const [, number, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*([a-z]+)\s*$/.exec(text.toLowerCase()) ?? [];
    const value = Math.round(Number(number) * (Object.hasOwn(units, unit) ? units[unit] : Number.NaN));
    if (!(value >= low && value <= high)) throw new InputError(`${quoted(text)} is not ${expected}`);
    return value;
  };
}

/** In milliseconds. A bare number is refused: 5 could mean either of two things a thousand times apart. */
export const duration = quantity(
  { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 },
  1,
  86_400_000,
  "a time from 1ms to 24h with its unit, such as 200ms or 2s",
);

/** `10s` or `10s+100ms`. */
export function timeBank(text: string): { startMs: number; incrementMs: number } {
  const [start, increment = "0", extra] = text.split("+");
  if (extra !== undefined) throw new InputError(`${quoted(text)} is not a time with an increment, such as 10s+100ms`);
  return { startMs: duration(start), incrementMs: /^\s*0[a-z]*\s*$/.test(increment) ? 0 : duration(increment) };
}

const MB = 2 ** 20;
const sizes = Object.entries({ k: 1024, m: MB, g: 1024 * MB }).flatMap(([prefix, bytes]) =>
  ["", "b", "ib"].map((suffix) => [prefix + suffix, bytes] as const),
);

/** In bytes. */
export const memorySize = quantity(
  Object.fromEntries(sizes),
  MB,
  MB * MB,
  "a size from 1MB to 1024GB with its unit, such as 256MB",
);

export const durationText = (ms: number) => (ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`);
export const memoryText = (bytes: number) => `${Math.round(bytes / MB)}MB`;
