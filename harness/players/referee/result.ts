import { MAX_DATA_NAMES } from "../../core/bot-numbers.ts";
import type { Fault } from "../../core/fault.ts";
import type { GameData } from "../../core/game-record.ts";

const MAX_NAME = 100;

/** The usual way in which a referee says that a bot has failed. */
export const FAILURE_SCORE = -1;

export const NUMBER = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const ONLY_NUMBER = new RegExp(`^${NUMBER}$`);

/** One game, as a referee program has told it. The lists go by seat. */
export interface RefereeResult {
  scores: number[];
  faults: (Fault | undefined)[];
  /** These are in milliseconds, where turneu could measure them. */
  times?: number[];
  data: GameData;
}

/** The output can be read in a way that may well be wrong. Playing the game again would not help. */
export class DoubtfulOutput extends Error {}

/** Reads a number that may be written as text. Anything else gives undefined. Adding 0 turns -0 into 0. */
export function numberFrom(value: unknown): number | undefined {
  const isWritten = typeof value === "string" && ONLY_NUMBER.test(value.trim());
  const number = isWritten || typeof value === "boolean" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number + 0 : undefined;
}

/** Something that a referee says beside the result, of the game or of one seat. */
export interface Reported {
  name: string;
  value: unknown;
  seat?: number;
}

/** Sorts these into the seed, numbers and the rest. A number that comes several times is kept as its mean. */
export function dataFrom(reports: Reported[], players: number): GameData {
  const ofGame = new Map<string, number[]>();
  const ofSeats = Array.from({ length: players }, () => new Map<string, number[]>());
  const seeds = new Set<string>();
  const unkept = new Set<string>();
  for (const { name, value, seat } of reports) {
    if (seat === undefined && name.toLowerCase() === "seed") {
      seeds.add(String(value).trim().slice(0, MAX_NAME));
      continue;
    }
    const numbers = seat === undefined ? ofGame : ofSeats.at(seat);
    const number = numberFrom(value);
    const hasRoom = numbers !== undefined && (numbers.has(name) || numbers.size < MAX_DATA_NAMES);
    if (number === undefined || !hasRoom || name === "" || name.length > MAX_NAME) unkept.add(name.slice(0, MAX_NAME));
    else numbers.set(name, [...(numbers.get(name) ?? []), number]);
  }
  const means = (numbers: Map<string, number[]>) =>
    Object.fromEntries([...numbers].map(([name, all]) => [name, all.reduce((sum, each) => sum + each) / all.length]));
  return {
    game: means(ofGame),
    seats: ofSeats.map(means),
    seed: seeds.size > 0 ? [...seeds].join(" ") : undefined,
    unkept: [...unkept].slice(0, MAX_DATA_NAMES),
  };
}

/**
 * Scores for an order without any: a seat gets a point for each other that it beat, and half for each equal. Where the
 * lowest score wins, it gets them for those that beat it.
 */
export function scoresOfRanks(ranks: number[], best: "highest" | "lowest"): number[] {
  const sign = best === "highest" ? 1 : -1;
  return ranks.map((own) => ranks.reduce((sum, rank) => sum + (1 + sign * Math.sign(rank - own)) / 2, -0.5));
}

export const linesOf = (printed: string) => printed.replace(/^\ufeff/, "").split(/\r*\n/);
