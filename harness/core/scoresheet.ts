import { MAX_PLAYERS, type Seat } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import { hasForfeited } from "./game-record.ts";
import type { GameFacts } from "./open-game.ts";
import type { Encounter } from "./seating.ts";

/** A game's cells begin with a bit for each seat that forfeited. These fields follow for one seat after another. */
const SCORE = 1;
const REGRET = 2;
const MS = 3;
const LUCK = 4;
const CELLS_PER_SEAT = 4;
/** This bit joins those of the forfeits if the game ended without scores. */
const UNSCORED = 1 << MAX_PLAYERS;

export const cellsPerGame = (players: number) => 1 + players * CELLS_PER_SEAT;

export interface SeatFigures {
  score: number;
  regret: number;
  ms: number;
  luck: number;
}

export interface GameFigures {
  forfeits: number;
  isUnscored?: boolean;
  seats: readonly SeatFigures[];
}

export type ScoringRules = Pick<GameFacts, "players" | "measure" | "isOrderGiven">;

/**
 * The figures of consecutive games, counted from 0, in one array that threads can share. It is the only place that
 * decides which of two seats did better.
 */
export class Scoresheet {
  readonly cells: Float64Array;
  private readonly rules: ScoringRules;
  private readonly gameSize: number;
  /** Multiplying a score by this makes more of it better. */
  private readonly sign: number;

  constructor(rules: ScoringRules, cells: Float64Array) {
    this.rules = rules;
    this.cells = cells;
    this.gameSize = cellsPerGame(rules.players);
    this.sign = rules.measure.best === "lowest" ? -1 : 1;
  }

  static of(rules: ScoringRules, games: readonly GameFigures[]): Scoresheet {
    const sheet = new Scoresheet(rules, new Float64Array(games.length * cellsPerGame(rules.players)));
    for (const [game, figures] of games.entries()) sheet.write(game, figures);
    return sheet;
  }

  get games(): number {
    return this.cells.length / this.gameSize;
  }

  /** A view of `count` games, the first of which becomes game 0. */
  part(first: number, count: number): Scoresheet {
    return new Scoresheet(this.rules, this.cells.subarray(first * this.gameSize, (first + count) * this.gameSize));
  }

  write(game: number, { forfeits, isUnscored, seats }: GameFigures): void {
    const { cells } = this;
    cells[game * this.gameSize] = isUnscored ? forfeits | UNSCORED : forfeits;
    for (let seat = 0; seat < seats.length; seat++) {
      const at = this.at(game, seat);
      const figures = seats[seat];
      cells[at + SCORE] = figures.score;
      cells[at + REGRET] = figures.regret;
      cells[at + MS] = figures.ms;
      cells[at + LUCK] = figures.luck;
    }
  }

  private at(game: number, seat: Seat): number {
    return game * this.gameSize + seat * CELLS_PER_SEAT;
  }

  isScored(game: number): boolean {
    return this.cells[game * this.gameSize] < UNSCORED;
  }

  /** Whether a seat played the game to its end, and so has figures of its own. */
  hasFinished(game: number, seat: Seat): boolean {
    return this.isScored(game) && !this.losesByForfeit(game, seat);
  }

  private losesByForfeit(game: number, seat: Seat): boolean {
    return this.hasForfeited(game, seat) && !this.rules.isOrderGiven;
  }

  haveBothFinished({ game, seat, rivalGame, rivalSeat }: Encounter): boolean {
    return this.hasFinished(game, seat) && this.hasFinished(rivalGame, rivalSeat);
  }

  hasForfeited(game: number, seat: Seat): boolean {
    return hasForfeited(this.cells[game * this.gameSize], seat);
  }

  score(game: number, seat: Seat): number {
    return this.cells[this.at(game, seat) + SCORE];
  }

  regret(game: number, seat: Seat): number {
    return this.cells[this.at(game, seat) + REGRET];
  }

  ms(game: number, seat: Seat): number {
    return this.cells[this.at(game, seat) + MS];
  }

  /** A seat's score, signed so that more is better. */
  gain(game: number, seat: Seat): number {
    return this.sign * this.score(game, seat);
  }

  /** The part of that gain which chance gave it. */
  luck(game: number, seat: Seat): number {
    return this.sign * this.cells[this.at(game, seat) + LUCK];
  }

  /** On a sheet of one board's games for one player: a game's score in percent of the best. A forfeit counts 0. */
  relativeScore(game: number): number {
    if (!this.hasFinished(game, 0)) return 0;
    const score = this.score(game, 0);
    if (score < 0) {
      throw new InputError(
        `a score of ${score} has no share of the best, as --rank-by relative needs; use --rank-by score. A league cannot change that, so there retire the version that is being played`,
      );
    }
    let best = game;
    for (let other = 0; other < this.games; other++) {
      if (this.hasFinished(other, 0) && this.gain(other, 0) > this.gain(best, 0)) best = other;
    }
    return percentOfBest(score, this.score(best, 0));
  }

  /** How far the seat is ahead of its rival. */
  margin({ game, seat, rivalGame, rivalSeat }: Encounter): number {
    return this.gain(game, seat) - this.gain(rivalGame, rivalSeat);
  }

  /** The margin with the luck taken out. */
  adjustedMargin(encounter: Encounter): number {
    const { game, seat, rivalGame, rivalSeat } = encounter;
    return this.margin(encounter) - (this.luck(game, seat) - this.luck(rivalGame, rivalSeat));
  }

  /** Gives 2 if the seat did better than its rival, 1 for a draw and 0 for a loss. It is undefined for a stored game that a third seat's forfeit ended without scores. */
  halfPoints(encounter: Encounter): number | undefined {
    const { game, seat, rivalGame, rivalSeat } = encounter;
    const hasForfeited = this.losesByForfeit(game, seat);
    const rivalHasForfeited = this.losesByForfeit(rivalGame, rivalSeat);
    if (hasForfeited || rivalHasForfeited) return 1 + Number(rivalHasForfeited) - Number(hasForfeited);
    if (!this.isScored(game)) return undefined;
    return 1 + Math.sign(this.margin(encounter));
  }

  /** A seat's place in its game, from 1. Equals share a rank, and a seat that forfeited is last. */
  rank(game: number, seat: Seat): number {
    const { players } = this.rules;
    if (this.losesByForfeit(game, seat)) return players;
    let rank = 1;
    for (let rivalSeat = 0; rivalSeat < players; rivalSeat++) {
      if (this.halfPoints({ game, seat, rivalGame: game, rivalSeat }) === 0) rank++;
    }
    return rank;
  }
}

/** The highest score of any other seat, or 0 if there is none. */
export function bestOther(scores: readonly number[], seat: Seat): number {
  return scores.length > 1 ? Math.max(...scores.toSpliced(seat, 1)) : 0;
}

/** The smaller of the two scores is divided by the larger, so this holds whether high or low scores are best. */
export function percentOfBest(score: number, best: number): number {
  return score === best ? 100 : (100 * Math.min(score, best)) / Math.max(score, best);
}
