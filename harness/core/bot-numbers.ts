// The numbers that a bot reports of its own thinking, such as nodes or depth.

import { rounded } from "../statistics/rounded.ts";

/** A bot may report this many names in a game. */
export const MAX_BOT_NAMES = 20;
/** A run keeps this many names for the numbers of seats, and as many for the numbers of whole games. */
export const MAX_DATA_NAMES = 50;
const MAX_NAME_LENGTH = 40;
const NAME = /^[\p{L}\p{N}_.-]+$/u;

export const KEPT_NUMBERS = `only finite numbers are, under names of one word, with ${MAX_BOT_NAMES} names for a game and ${MAX_DATA_NAMES} for a run`;

/** What the bots of one game have reported. The lists go by seat. */
export interface GameNumbers {
  game: number;
  entrants: number[];
  seats: Record<string, number>[];
  /** The first name that a seat has reported in vain, if any. */
  unkept: (string | null)[];
}

interface Series {
  /** The sum and the count cover the moves before the latest one that has a value. */
  sum: number;
  count: number;
  latestMove: number;
  latest: number;
}

function numberFrom(value: unknown): number {
  return typeof value === "number" || typeof value === "bigint" || typeof value === "boolean"
    ? Number(value)
    : Number.NaN;
}

/** The same report in a form that can go to another thread. What is no number becomes NaN, which is not kept there. */
export function portableNumbers(numbers: Record<string, unknown>): Record<string, number> {
  const given = Object.entries(numbers).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, numberFrom(value)]));
}

/** One seat's numbers in one game. Each is kept as its mean over the moves at which it was reported. */
export class BotNumbers {
  unkept: string | undefined;
  private readonly series = new Map<string, Series>();

  /** Of several values for the same move, the last counts, since a search may report after each iteration. */
  add(numbers: Record<string, unknown>, move: number): void {
    for (const name of Object.keys(numbers)) {
      const given = numbers[name];
      if (given === undefined) continue;
      const value = numberFrom(given);
      const isKept = Number.isFinite(value) && this.addValue(name, value, move);
      if (!isKept) this.unkept ??= name.slice(0, MAX_NAME_LENGTH);
    }
  }

  private addValue(name: string, value: number, move: number): boolean {
    const series = this.series.get(name);
    if (!series) {
      if (this.series.size === MAX_BOT_NAMES || name.length > MAX_NAME_LENGTH || !NAME.test(name)) return false;
      this.series.set(name, { sum: 0, count: 0, latestMove: move, latest: value });
      return true;
    }
    if (series.latestMove !== move) {
      series.sum += series.latest;
      series.count++;
      series.latestMove = move;
    }
    series.latest = value;
    return true;
  }

  means(): Record<string, number> {
    const means = [...this.series].map(([name, { sum, count, latest }]) => [
      name,
      rounded((sum + latest) / (count + 1), 6),
    ]);
    return Object.fromEntries(means.filter(([, mean]) => mean !== null));
  }
}

/** Reads a line such as `# data nodes=1200 depth=7`. Any other line gives undefined. */
export function numbersInLine(line: string): Record<string, number> | undefined {
  if (!/^#\s*data(\s+[^\s=]+=\S+)+$/.test(line)) return undefined;
  const pairs = [...line.matchAll(/([^\s=]+)=(\S+)/g)];
  return Object.fromEntries(pairs.map(([, name, value]) => [name, Number(value.replace(/[,;]$/, ""))]));
}
