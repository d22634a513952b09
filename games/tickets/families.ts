import { InputError, quoted } from "../input-error.ts";
import { wholeRange } from "../options.ts";
import { between, type Random } from "../random.ts";
import { MAX_VALUE, MIN_VALUE } from "./board.ts";

export type Family = (random: Random, n: number, k: number) => number[];

function uniform(low: number, high: number): Family {
  return (random, n) => {
    const tickets: number[] = [];
    for (let i = 0; i < n; i++) tickets.push(between(random, low, high));
    return tickets;
  };
}

/** Small gains, with a prize just out of reach of each end: whoever takes all the bait uncovers it. */
const traps: Family = (random, n, k) => {
  const tickets = uniform(1, 100)(random, n, k);
  for (let left = k, right = n - 1 - k; left < n; left += k + between(random, 1, k), right -= k + 1) {
    tickets[left] = between(random, 10_000, MAX_VALUE);
    if (right > left) tickets[right] = between(random, 10_000, MAX_VALUE);
  }
  return tickets;
};

export const FAMILIES: Record<string, { describe: string; make: Family }> = {
  full: { describe: "the whole 16-bit range", make: uniform(MIN_VALUE, MAX_VALUE) },
  positive: { describe: "1..32767", make: uniform(1, MAX_VALUE) },
  negative: { describe: "-32768..-1", make: uniform(MIN_VALUE, -1) },
  ties: { describe: "-2..2, so that many moves are equally good", make: uniform(-2, 2) },
  extremes: {
    describe: "only -32768 and 32767",
    make: (random, n, k) => uniform(0, 1)(random, n, k).map((bit) => (bit ? MAX_VALUE : MIN_VALUE)),
  },
  traps: { describe: "small baits that uncover large prizes, against greedy play", make: traps },
};

export function parseFamily(text: string): Family {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(FAMILIES, name)) return FAMILIES[name].make;
  if (!/\d/.test(name)) {
    throw new InputError(`${quoted(text)} is not one of ${Object.keys(FAMILIES).join(", ")}, or a range such as -9..9`);
  }
  const { low, high } = wholeRange(MIN_VALUE, MAX_VALUE)(name);
  return uniform(low, high);
}
