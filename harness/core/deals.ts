// A deal is whatever is secret on a board: its hidden parts and its dice. All games on a board have the same deal.

import type { GameFacts } from "./open-game.ts";

/** Board number `n` has deal `(n - 1 + shift) % cycle`. */
export interface Deals {
  cycle: number;
  shift: number;
}

/** `listed` is the length of a list of boards that comes round again. Its boards then get new dice, but keep their secrets. */
export function dealsOf(
  { hasSecretsOrChance, hasSecretBoards }: GameFacts,
  listed: number | undefined,
  shift = 0,
): Deals | undefined {
  if (!hasSecretsOrChance) return undefined;
  return hasSecretBoards && listed !== undefined
    ? { cycle: listed, shift }
    : { cycle: Number.MAX_SAFE_INTEGER, shift: 0 };
}

export const dealOf = ({ cycle, shift }: Deals, board: number) => (board - 1 + shift) % cycle;
