import { isDeepStrictEqual } from "node:util";
import type { Assets } from "../../base/assets.ts";
import type { BoardList } from "../../core/batch.ts";
import { Clock } from "../../core/clock.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { ranOutOfMoves } from "../../core/fault.ts";
import type { Entrant, Limits, Plan } from "../../core/plan.ts";
import { Review } from "../../core/review.ts";
import type { TurnFacts } from "../../core/turn-info.ts";
import { LiveTurn } from "../../core/turn-info.ts";
import { type PlayedGame, playAll, seatingsOfFirst, type Trial } from "../../execution/collect-games.ts";
import { using } from "../../execution/executor.ts";
import { Pool } from "../../execution/pool.ts";
import type { ChosenGame } from "../../session/choose-game.ts";
import type { Subject } from "./subjects.ts";
import type { RecordedGame } from "./timing-worker.ts";
import type { Losses } from "./verdict.ts";

/** One set of boards, with all that is needed to play on them. */
export interface BoardSet {
  game: ChosenGame;
  boards: unknown[];
  /** All the boards of a boards file, if they come from one. */
  fromFile?: BoardList;
  limits: Limits;
  assets: Assets;
}

const RANDOM: Entrant = {
  label: "random",
  spec: "random",
  hash: "",
  source: { kind: "built-in", name: "random", options: {} },
};
/** Enough to see whether a bot repeats itself. */
const SAMPLE_BOARDS = 5;
/** Timing a bot alone copies the set-up and every view of a game, which would not do for a dictionary or a tall Hanoi. */
const MAX_SETUP_BYTES = 2048;
const MAX_MOVES = 1024;

function trialOf(subject: Subject, { game, boards, limits }: BoardSet): Trial {
  const opponent = game.strategies.some(({ name }) => name === "random") ? RANDOM : subject;
  // Seeds follow from labels, so with the same labels every subject meets the same random numbers.
  const entrants = [
    { ...subject, label: "subject" },
    ...(game.players > 1 ? [{ ...opponent, label: "opponent" }] : []),
  ];
  const plan: Plan = { game: game.plan, seed: game.seed, entrants, limits, csv: { delimiter: ",", bom: false } };
  return { plan, boards, seatings: seatingsOfFirst(plan, game) };
}

export function byBoard<T>(games: PlayedGame[], pick: (game: PlayedGame) => T): T[][] {
  const boards: T[][] = [];
  for (const game of games) {
    boards[game.index] ??= [];
    boards[game.index].push(pick(game));
  }
  return boards;
}

/** The first fault that keeps a subject from being timed. Games that ran out of moves were still played properly. */
export const firstFailure = (games: PlayedGame[]) => games.find(({ fault }) => fault && !ranOutOfMoves(fault))?.fault;

const sameMoves = (one: PlayedGame[], other: PlayedGame[]) =>
  other.every(({ moves }, i) => isDeepStrictEqual(moves, one[i]?.moves));

/** A subject's games on a set, played once under the referee before anything is timed. */
export class SubjectGames {
  readonly subject: Subject;
  readonly set: BoardSet;
  readonly trial: Trial;
  games: PlayedGame[] = [];
  /** Why it cannot be timed. */
  problem: string | undefined;
  /** Whether its games can be timed without a referee, by showing it the same views again. */
  canTimeAlone = true;

  private constructor(subject: Subject, set: BoardSet) {
    this.subject = subject;
    this.set = set;
    this.trial = trialOf(subject, set);
  }

  static async of(subject: Subject, set: BoardSet): Promise<SubjectGames> {
    const played = new SubjectGames(subject, set);
    if (!subject.isSolver) await using(new Pool(1, set.assets), (pool) => played.play(pool));
    return played;
  }

  private async play(pool: Pool): Promise<void> {
    const { trial, set, subject } = this;
    this.games = await playAll(pool, set.game, trial);
    const fault = firstFailure(this.games);
    this.problem = fault && `${fault.reason} on board ${fault.board}: ${fault.detail}`;
    this.canTimeAlone =
      !fault &&
      subject.source.kind === "module" &&
      !set.limits.isolate &&
      !set.limits.bank &&
      JSON.stringify(set.game.views.setup(trial.boards[0], 0)).length <= MAX_SETUP_BYTES &&
      this.games.every(({ moves }) => moves.length <= MAX_MOVES) &&
      sameMoves(this.games, await playAll(pool, set.game, { ...trial, boards: trial.boards.slice(0, SAMPLE_BOARDS) }));
  }

  /** The same code with the same options, which also plays the same: its data may have changed. */
  isSameAs({ subject, games }: SubjectGames): boolean {
    const options = (some: Subject) => contestantsOf({ entrants: [some] })[0].options;
    const code = ({ source }: Subject) => (source.kind === "module" ? source.code.asset : JSON.stringify(source));
    return (
      code(subject) === code(this.subject) &&
      isDeepStrictEqual(options(subject), options(this.subject)) &&
      sameMoves(games, this.games)
    );
  }

  /** Each board's milliseconds in its first pass, in which nothing was cached or compiled yet. */
  get firstPass(): number[] {
    return byBoard(this.games, ({ ms }) => ms).map((times) => times.reduce((sum, ms) => sum + ms));
  }

  get forfeits(): number {
    return this.games.filter(({ fault }) => fault?.entrant === 0).length;
  }

  get meanRegret(): number | undefined {
    const finished = this.games.filter(({ fault }) => !fault);
    return this.set.game.solve && finished.reduce((sum, { regret }) => sum + regret, 0) / finished.length;
  }

  get losses(): Losses {
    const { solve, measure } = this.set.game;
    return byBoard(this.games, ({ fault, regret, margin }) => {
      if (fault) return null;
      return solve ? regret : measure.best === "lowest" ? margin : 0 - margin;
    });
  }

  recordedGames(): RecordedGame[][] {
    const { game, boards, limits } = this.set;
    const { players } = game;
    if (this.subject.isSolver)
      return boards.map((board) => [
        { setup: board, seat: { index: 0, players, seed: 0 }, views: [], turns: [], scores: null },
      ]);
    return byBoard(this.games, ({ board, chanceSeed, seat, seed, moves }) => {
      const review = new Review(game, board, chanceSeed);
      const turn = new LiveTurn(game, review.position, new Clock(limits), seat);
      const views: unknown[] = [];
      const turns: TurnFacts[] = [];
      for (const move of moves) {
        if (review.turn === seat) {
          views.push(game.views.view(review.state, seat));
          turns.push({ lastMove: turn.lastMove(), legal: turn.legal() });
        }
        review.play(move);
      }
      return {
        setup: game.views.setup(board, seat),
        seat: { index: seat, players, seed },
        views,
        turns,
        scores: review.scores(players),
      };
    });
  }
}
