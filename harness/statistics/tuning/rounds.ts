const ROUNDS = 24;
/** Without a budget, each round has this many times the boards of the last. */
const GROWTH = 1.2;

export interface Round {
  duels: number;
  /** In each duel. */
  boards: number;
}

/** Below this many boards, a tuning could tell nothing. */
export const fewestBoards = (options: number) => 50 + 25 * options;

/** Round `index` of a tuning with this many boards to spend, or of one that goes on until it is stopped. Undefined past the last. */
export function roundOf(index: number, options: number, budget: number | undefined): Round | undefined {
  const usual = 12 + 3 * options;
  if (budget === undefined) return { duels: usual, boards: Math.floor(GROWTH ** index) };
  const boards = Math.max(1, Math.floor(budget / ROUNDS / usual));
  const before = (round: number) => Math.round((Math.floor(budget / boards) * round) / ROUNDS);
  return index < ROUNDS ? { duels: before(index + 1) - before(index), boards } : undefined;
}
