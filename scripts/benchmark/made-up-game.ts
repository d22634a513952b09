import type { GameFacts } from "../../harness/core/open-game.ts";
import { seatingFor } from "../../harness/core/seating.ts";

/** All that tallies and results need to know of a game whose scores a simulation makes up. */
export function madeUpGame(players: number, facts: Partial<GameFacts> = {}): GameFacts {
  return {
    name: "made-up",
    options: {},
    players,
    seating: seatingFor(players),
    measure: { unit: "points", best: "highest" },
    boards: { traits: {} } as GameFacts["boards"],
    hasSolver: false,
    hasLuck: false,
    hasSecretBoards: false,
    hasSecretsOrChance: false,
    hasTimes: false,
    ...facts,
  };
}
