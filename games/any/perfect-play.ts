import { noRandom } from "../chance.ts";
import type { GameDefinition } from "../definition.ts";
import type { PerfectPlay, Rules, Seat } from "../game.ts";
import { BrokenGame } from "../input-error.ts";
import { copyOf } from "../plain-data.ts";

/** Fractional scores added up in two orders differ in their last bits, and that is no mistake. */
const ROUNDING = 1e-12;

/** The first seat's margin, or the only player's score. */
export function endResult({ score }: Rules, players: number, state: unknown): number {
  return score(state, 0) - (players === 2 ? score(state, 1) : 0);
}

/** Perfect play from `outlook`, a game's own word on the end result of each state in which a seat is to move. */
export function perfectPlayOf(
  game: GameDefinition,
  rules: Rules,
  outlook: (state: unknown) => number,
): PerfectPlay<unknown, unknown> {
  const after = (state: unknown, move: unknown) => rules.play((rules.clone ?? copyOf)(state), move, noRandom);
  const signAt = (state: unknown) =>
    rules.turn(state) === 1 || (game.players === 1 && game.best === "lowest") ? -1 : 1;

  function value(state: unknown, chances = 2): number {
    const who = rules.turn(state);
    if (who === null) return endResult(rules, game.players, state);
    if (typeof who === "object")
      throw new BrokenGame(
        `the game ${game.name}: solve() is not for simultaneous moves, where no single move is best`,
      );
    if (who !== "chance" || chances === 0) return outlook(state);
    return (rules.chance?.(state) ?? []).reduce(
      (sum, [outcome, p]) => (p > 0 ? sum + p * value(after(state, outcome), chances - 1) : sum),
      0,
    );
  }

  return {
    value: (state) => value(state),
    regret(state, move) {
      const before = value(state);
      const lost = Math.abs(before - value(after(state, move)));
      return lost > ROUNDING * Math.max(1, Math.abs(before)) ? lost : 0;
    },
    best(state) {
      const sign = signAt(state);
      const moves = rules.moves?.(state, rules.turn(state) as Seat) ?? [];
      const rated = moves.map((move) => ({ move, worth: sign * value(after(state, move)) }));
      return rated.reduce((best, next) => (next.worth > best.worth ? next : best)).move;
    },
  };
}
