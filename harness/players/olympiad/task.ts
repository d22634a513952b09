// The olympiad's task is the ticket game. This folder is the only part of the harness that knows that game.

import { InputError } from "../../../games/input-error.ts";
import { seededRandom } from "../../../games/random.ts";
import type { Board } from "../../../games/tickets/board.ts";
import { parseFamily } from "../../../games/tickets/families.ts";
import tickets from "../../../games/tickets/game.ts";
import type { OpenGame } from "../../core/open-game.ts";

export const TASK_GAME = tickets.name;

/** `asker` names the solution that would play another game. */
export function refuseOtherGames(game: OpenGame, asker: string): void {
  if (game.kind !== "rules" || game.definition !== tickets) throw new InputError(`${asker} can only play ${TASK_GAME}`);
}

export interface Test {
  about: string;
  board: Board;
}

/** The olympiad's own tests are lost; these are ours. The first seven need no sum beyond 16 bits. */
const TESTS: [about: string, n: number, k: number, values: string][] = [
  ["a single ticket", 1, 1, "-99..99"],
  ["K = 1", 10, 1, "1..99"],
  ["K = N", 12, 12, "-99..99"],
  ["small, mixed signs", 15, 3, "-99..99"],
  ["all negative", 30, 4, "-99..-1"],
  ["many ties", 60, 5, "ties"],
  ["N = 100, small values", 100, 7, "-300..300"],
  ["a trap for greedy play", 9, 2, "traps"],
  ["long traps", 100, 4, "traps"],
  ["sums beyond 16 bits", 50, 6, "positive"],
  ["all negative, large", 100, 10, "negative"],
  ["extreme values", 99, 8, "extremes"],
  ["N = 100, K = 1", 100, 1, "full"],
  ["N = 100, K = 30", 100, 30, "full"],
  ["N = 100, K = N", 100, 100, "full"],
];

export function usualTests(seed: number): Test[] {
  return TESTS.map(([about, n, k, values], index) => ({
    about,
    board: { k, tickets: parseFamily(values)(seededRandom(seed, index + 1), n, k) },
  }));
}

/** Tests from a file of the ticket game's boards. */
export const testsOn = (boards: unknown[]): Test[] => boards.map((board) => ({ about: "", board: board as Board }));
