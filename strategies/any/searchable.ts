import type { GameParts, Rules, Seat } from "../../games/game.ts";
import { copyOf } from "../../games/plain-data.ts";

/** A game as a search plays it. */
export interface Searchable extends Rules {
  moves(state: unknown, seat: Seat): readonly unknown[];
  clone(state: unknown): unknown;
  /** What a state is worth to a seat, more being better: by the score if the game is over, and else by a guess. */
  worth(state: unknown, seat: Seat, isOver: boolean): number;
}

/** Undefined for a game that does not list its moves, or hides something. */
export function searchable(players: number, { rules, views, measure }: GameParts): Searchable | undefined {
  const { moves, score, evaluate = score, clone = copyOf } = rules;
  if (!moves || views.hides) return undefined;
  const sign = measure.best === "lowest" ? -1 : 1;
  const hasRivals = players > 1 && measure.rankBy !== "score";

  function worth(state: unknown, seat: Seat, isOver: boolean): number {
    const rate = isOver ? score : evaluate;
    if (!hasRivals) return sign * rate(state, seat);
    let rival = -Infinity;
    for (let other = 0; other < players; other++) if (other !== seat) rival = Math.max(rival, rate(state, other));
    return sign * rate(state, seat) - rival;
  }

  return { ...rules, moves, clone, worth };
}
