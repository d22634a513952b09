import { hashText, mix } from "../../games/random.ts";
import type { Plan } from "./plan.ts";

/** An entrant as it plays in one batch. Other options are another contestant, with the same code already loaded. */
export interface Contestant {
  /** Its place in the plan. */
  entrant: number;
  options: Record<string, string>;
  /** The seeds of a game follow from the board and from the keys of all who play it. */
  seedKey: number;
}

/** Each entrant of a plan with the options that it was entered with. */
export function contestantsOf({ entrants }: Pick<Plan, "entrants">): Contestant[] {
  return entrants.map(({ label, source }, entrant) => ({
    entrant,
    options: ("options" in source && source.options) || {},
    seedKey: hashText(label),
  }));
}

export function seedOfBoard(seed: number, board: number): number {
  return mix(mix(0, seed), board);
}

/** Chance goes by the board alone, so that all its games have the same luck. */
export const seedOfChance = (boardSeed: number) => mix(boardSeed, -1) >>> 1;

/** From the board, those who play and the seat, and nothing else. It fits a signed 32-bit integer. */
export function seedOfPlayer(boardSeed: number, seating: number[], contestants: Contestant[], seat: number): number {
  let seed = boardSeed;
  for (let i = 0; i < seating.length; i++) seed = mix(seed, contestants[seating[i]].seedKey);
  return mix(seed, seat) >>> 1;
}
