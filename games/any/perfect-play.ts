import { noRandom } from "../chance.ts";
import type { Definition } from "../definition.ts";
import type { PerfectPlay, Rules, Seat } from "../game.ts";
import { BrokenGame } from "../input-error.ts";
import { copyOf } from "../plain-data.ts";

/** Knows the end result of perfect play from any unfinished state. */
export interface Solver {
  value(state: unknown): number;
  /** Says how far the end is. Among equally good moves, the one that leaves the least distance is taken. */
  distance?(state: unknown): number;
  /** Values that differ by no larger a share are equal. */
  readonly precision: number;
}

/** The first seat's margin, or the only player's score. */
export function endResult({ score }: Rules, players: number, state: unknown): number {
  return score(state, 0) - (players === 2 ? score(state, 1) : 0);
}

/** 1 if the seat wants that result high, and -1 if low. */
export const signOf = ({ players, best }: Definition, seat: Seat) =>
  seat === 1 || (players === 1 && best === "lowest") ? -1 : 1;

export function simultaneousError({ name }: Definition): BrokenGame {
  return new BrokenGame(`the game ${name}: solve is not for simultaneous moves, of which no single one is the best`);
}

const after = (rules: Rules, state: unknown, move: unknown) =>
  rules.play((rules.clone ?? copyOf)(state), move, noRandom);

/**
 * Makes a solver of a game's own function. That is not asked about a chance turn, whose value is the mean over its
 * outcomes, unless it is the third in a row.
 */
export function ownSolver(game: Definition, rules: Rules, outlook: (state: unknown) => number): Solver {
  function value(state: unknown, chances = 2): number {
    const who = rules.turn(state);
    if (who === null) return endResult(rules, game.players, state);
    if (typeof who === "object") throw simultaneousError(game);
    if (who !== "chance" || chances === 0) return outlook(state);
    const outcomes = rules.chance?.(state) ?? [];
    return outcomes.reduce(
      (sum, [outcome, p]) => (p > 0 ? sum + p * value(after(rules, state, outcome), chances - 1) : sum),
      0,
    );
  }
  // Fractional scores added up in two orders differ in their last bits, and that is no mistake.
  return { value, precision: 1e-12 };
}

export function perfectPlayOf(game: Definition, rules: Rules, solver: Solver): PerfectPlay<unknown, unknown> {
  const value = (state: unknown) =>
    rules.turn(state) === null ? endResult(rules, game.players, state) : solver.value(state);
  const isLoss = (lost: number, of: number) => lost > solver.precision * Math.max(1, Math.abs(of));
  return {
    value,
    regret(state, move) {
      const before = value(state);
      const lost = Math.abs(before - value(after(rules, state, move)));
      return isLoss(lost, before) ? lost : 0;
    },
    best(state) {
      const seat = rules.turn(state) as Seat;
      const rated = Array.from(rules.moves?.(state, seat) ?? [], (move) => {
        const next = after(rules, state, move);
        return { move, next, worth: signOf(game, seat) * value(next) };
      });
      const top = rated.reduce((best, next) => (next.worth > best.worth ? next : best));
      const equals = solver.distance ? rated.filter(({ worth }) => !isLoss(top.worth - worth, top.worth)) : [];
      if (equals.length < 2) return top.move;
      const distances = equals.map(({ next }) => (rules.turn(next) === null ? -1 : (solver.distance?.(next) ?? 0)));
      return equals[distances.indexOf(Math.min(...distances))].move;
    },
  };
}
