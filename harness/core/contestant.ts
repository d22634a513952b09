import { hashText, mix } from "../../games/random.ts";
import type { Entrant, Plan } from "./plan.ts";

/** An entrant as it plays in one batch. Other options are another contestant, with the same code already loaded. */
export interface Contestant {
  /** Its place in the plan. */
  entrant: number;
  options: Record<string, string>;
  /** The seeds of a game follow from the board and from the keys of all who play it. */
  seedKey: number;
  /** From the game of this number on, it forfeits without being asked. */
  outFrom?: number;
}

/** The options that an entrant was entered with. */
export function optionsOf({ source }: Pick<Entrant, "source">): Record<string, string> {
  return source.kind === "bogdan" ? {} : (source.options ?? {});
}

/** Each entrant of a plan as a contestant. Its random numbers follow from its label, or from its name in `seedNames`. */
export function contestantsOf({ entrants }: Pick<Plan, "entrants">, seedNames: string[] = []): Contestant[] {
  return entrants.map((entrant, index) => ({
    entrant: index,
    options: optionsOf(entrant),
    seedKey: hashText(seedNames[index] ?? entrant.label),
  }));
}

/** A player's seed follows from the board, those who play and the seat, and nothing else. It fits a signed 32-bit integer. */
export function seedOfPlayer(boardSeed: number, seated: number[], contestants: Contestant[], seat: number): number {
  let seed = boardSeed;
  for (let i = 0; i < seated.length; i++) seed = mix(seed, contestants[seated[i]].seedKey);
  return mix(seed, seat) >>> 1;
}
