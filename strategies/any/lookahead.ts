import type { Seat } from "../../games/game.ts";
import { wholeNumber } from "../../games/options.ts";
import type { Random } from "../../games/random.ts";
import { shuffle } from "../../games/random.ts";
import type { General } from "../strategy.ts";
import type { Searchable } from "./searchable.ts";
import { searchable } from "./searchable.ts";

/** Where `play` draws random numbers, this many tries of a move stand for all that it may bring. */
const SAMPLES = 4;
/** For each move by which an end is nearer, it counts this much more, so that a win is taken and a loss put off. */
const HASTE = 1e-9;

/** Alpha-beta for one seat. All others are taken to be against it, and to see its simultaneous move. */
class AlphaBeta {
  private readonly game: Searchable;
  private readonly seat: Seat;
  private readonly random: Random;
  private draws = 0;

  constructor(game: Searchable, seat: Seat, random: Random) {
    this.game = game;
    this.seat = seat;
    this.random = () => {
      this.draws++;
      return random();
    };
  }

  /** `depth` counts the seats' turns, and each chance turn that follows another. */
  private value(state: unknown, depth: number, alpha: number, beta: number): number {
    const { game, seat } = this;
    const who = game.turn(state);
    if (who === null) return game.worth(state, seat, true) * (1 + HASTE * depth);
    if (who === "chance" && depth >= 0) return this.expectation(state, depth);
    if (who === "chance" || depth <= 0) return game.worth(state, seat, false);
    return this.choose(state, who, [], depth, alpha, beta).value;
  }

  private expectation(state: unknown, depth: number): number {
    const { game } = this;
    let sum = 0;
    for (const [outcome, probability] of game.chance?.(state) ?? []) {
      if (probability === 0) continue;
      const next = game.play(game.clone(state), outcome, this.random);
      sum += probability * this.value(next, depth - Number(game.turn(next) === "chance"), -Infinity, Infinity);
    }
    return sum;
  }

  private after(state: unknown, played: unknown, depth: number, alpha: number, beta: number): number {
    const { game, draws } = this;
    const play = () => game.play(game.clone(state), played, this.random);
    const next = play();
    if (this.draws === draws) return this.value(next, depth - 1, alpha, beta);
    let sum = 0;
    for (let i = 0; i < SAMPLES; i++) sum += this.value(i === 0 ? next : play(), depth - 1, -Infinity, Infinity);
    return sum / SAMPLES;
  }

  /**
   * Finds the best move of one seat in `who`. `chosen` holds the simultaneous moves so far, in the order of `who`. The
   * searching seat chooses first, and each call picks the next seat that has no move yet.
   */
  choose(
    state: unknown,
    who: Seat | readonly Seat[],
    chosen: unknown[],
    depth: number,
    alpha: number,
    beta: number,
    shuffles = false,
  ) {
    const seats = typeof who === "number" ? [who] : who;
    const own = seats.indexOf(this.seat);
    const isOpen = (_: Seat, i: number) => chosen[i] === undefined;
    const place = own >= 0 && chosen[own] === undefined ? own : seats.findIndex(isOpen);
    const sign = place === own ? 1 : -1;
    const moves = this.game.moves(state, seats[place]);
    const best = { value: -sign * Infinity, move: moves[0] };
    let [low, high] = [alpha, beta];
    for (const move of shuffles ? shuffle(this.random, Array.from(moves)) : moves) {
      chosen[place] = move;
      const value: number = seats.some(isOpen)
        ? this.choose(state, who, chosen, depth, low, high).value
        : this.after(state, typeof who === "number" ? move : chosen.slice(), depth, low, high);
      if (sign * value > sign * best.value) Object.assign(best, { value, move });
      if (sign > 0) low = Math.max(low, value);
      else high = Math.min(high, value);
      if (low >= high) break;
    }
    chosen[place] = undefined;
    return best;
  }
}

export const DEPTH = {
  depth: {
    describe: "Moves to look at, its own and the opponent's, 1 to 100",
    default: "4",
    parse: wholeNumber(1, 100),
  },
};

export default (({ name, players }, parts) => {
  const game = searchable(players, parts);
  if (!game) return undefined;
  return {
    game: name,
    name: "lookahead",
    describe: "Alpha-beta on the game's evaluation or score, with the mean at chance turns",
    revision: 1,
    needsState: true,
    options: DEPTH,
    start(_board, { random, options, seat }) {
      const search = new AlphaBeta(game, seat, random);
      // Shuffled, so that it takes any of its equally good moves.
      return (state) =>
        search.choose(state, game.turn(state) as Seat | Seat[], [], options.depth, -Infinity, Infinity, true).move;
    },
  };
}) satisfies General<{ depth: number }>;
