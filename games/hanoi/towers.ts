export const MAX_DISCS = 20;
export const GOAL = 3;

/** The peg, 1 to 3, of each disc from the smallest up. Every such list is a legal position. */
export interface Position {
  pegs: number[];
}

export interface Move {
  from: number;
  to: number;
}

export const thirdPeg = (one: number, other: number) => 6 - one - other;

/** The smallest disc on a peg, or the number of discs when the peg is empty. */
export function topDisc(pegs: readonly number[], peg: number): number {
  let disc = 0;
  while (disc < pegs.length && pegs[disc] !== peg) disc++;
  return disc;
}

/** A misplaced disc moves once, after all smaller ones have gathered on the third peg, and they then follow it. */
export function fewestMoves(pegs: readonly number[]): number {
  let moves = 0;
  for (let disc = pegs.length - 1, target = GOAL; disc >= 0; disc--) {
    if (pegs[disc] === target) continue;
    moves += 1 << disc;
    target = thirdPeg(pegs[disc], target);
  }
  return moves;
}

/** By the same reasoning, the smallest misplaced disc is the one that is free to move now. */
export function bestMove(pegs: readonly number[]): Move {
  const move = { from: GOAL, to: GOAL };
  for (let disc = pegs.length - 1, target = GOAL; disc >= 0; disc--) {
    if (pegs[disc] === target) continue;
    move.from = pegs[disc];
    move.to = target;
    target = thirdPeg(pegs[disc], target);
  }
  return move;
}

const ALL_MOVES = [1, 2, 3].flatMap((from) => [1, 2, 3].filter((to) => to !== from).map((to) => ({ from, to })));

export function legalMoves(pegs: readonly number[]): Move[] {
  const tops = [0, topDisc(pegs, 1), topDisc(pegs, 2), topDisc(pegs, 3)];
  return ALL_MOVES.filter(({ from, to }) => tops[from] < tops[to]);
}

export function drawTowers(pegs: readonly number[]): string {
  const width = 2 * pegs.length + 1;
  const centred = (text: string) => text.padStart((width + text.length) / 2).padEnd(width);
  const stacks = [1, 2, 3].map((peg) => pegs.flatMap((on, disc) => (on === peg ? [disc] : [])).reverse());
  const levels = pegs.map((_, level) =>
    stacks.map((stack) => centred(level < stack.length ? "=".repeat(2 * stack[level] + 3) : "|")),
  );
  return [...levels.reverse(), ["1", "2", "3"].map(centred)].map((row) => row.join(" ").trimEnd()).join("\n");
}
