const ROUNDS = 24;
/** Without a budget, each round has this many times the boards of the last. */
const GROWTH = 1.2;

export interface Round {
  duels: number;
  /** Each duel plays this many boards. */
  boards: number;
}

/** Below this many boards, a tuning could tell nothing. */
export const fewestBoards = (options: number) => 50 + 25 * options;

/**
 * Returns the size of round `index`, or undefined if the tuning is over by then. `budget` is the number of boards for
 * the whole tuning. Without one, the tuning goes on until it is stopped.
 */
export function roundOf(index: number, options: number, budget: number | undefined): Round | undefined {
  const usualDuels = 12 + 3 * options;
  if (budget === undefined) return { duels: usualDuels, boards: Math.floor(GROWTH ** index) };
  const boards = Math.max(1, Math.floor(budget / ROUNDS / usualDuels));
  const duelsBefore = (round: number) => Math.round((Math.floor(budget / boards) * round) / ROUNDS);
  return index < ROUNDS ? { duels: duelsBefore(index + 1) - duelsBefore(index), boards } : undefined;
}
