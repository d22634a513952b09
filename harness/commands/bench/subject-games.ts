import { isDeepStrictEqual } from "node:util";
import { Clock } from "../../core/clock.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { ranOutOfMoves } from "../../core/fault.ts";
import { SeatRecord } from "../../core/game-record.ts";
import type { Entrant } from "../../core/plan.ts";
import { Review } from "../../core/review.ts";
import { LiveTurn, type TurnFacts } from "../../core/turn-info.ts";
import type { Driver } from "../../execution/driver.ts";
import { using } from "../../execution/executor.ts";
import { gamesOfFirst, type PlayedGame, playAll, playEach, type Trial } from "../../execution/trial.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import type { BoardSet } from "../../session/requests/bench.ts";
import { planOf } from "../../session/session.ts";
import { sum } from "../../statistics/vectors.ts";
import type { Tell } from "./before.ts";
import type { Subject } from "./subjects.ts";
import type { RecordedGame } from "./timing-worker.ts";
import type { Losses } from "./verdict.ts";

const RANDOM: Entrant = {
  label: "random",
  spec: "random",
  hash: "",
  source: { kind: "built-in", name: "random", options: {} },
};
/** This many boards are enough to see whether a bot repeats itself. */
const SAMPLE_BOARDS = 5;
/**
 * Timing a bot alone copies the set-up and every view of a game, which would not do for a dictionary or a tall Hanoi.
 */
const MAX_SETUP_BYTES = 2048;
export const MAX_MOVES = 1024;

function trialOf(subject: Subject, { session, boards }: BoardSet): Trial {
  const { game } = session;
  const opponent = game.strategies.some(({ name }) => name === "random") ? RANDOM : subject;
  const plan = planOf(session, game.seating.kind === "solo" ? [subject] : [subject, opponent]);
  // The seeds follow from these names and not from the labels, so that every subject meets the same random numbers.
  return { plan, contestants: contestantsOf(plan, ["subject", "opponent"]), boards, games: gamesOfFirst(plan, game) };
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

export const totalMs = (games: PlayedGame[]) => sum(games.map(({ ms }) => ms));

const sameMoves = (one: PlayedGame[], other: PlayedGame[]) =>
  other.every(({ moves }, i) => isDeepStrictEqual(moves, one[i]?.moves));

/** A subject's games on a set, played once under the referee before anything is timed. */
export class SubjectGames {
  readonly subject: Subject;
  readonly set: BoardSet;
  readonly trial: Trial;
  games: PlayedGame[] = [];
  /** This says why the subject cannot be timed, if that is so. */
  problem: string | undefined;
  /** Whether its games can be timed without a referee, by showing it the same views again. */
  canTimeAlone = true;
  /** Whether a module has played some boards twice with the same moves. */
  repeatsItself = false;
  /**
   * This is the time that a second pass over the boards would save, judging by a few that were played again. It is 0
   * unless more than half of the time is saved.
   */
  savedOnRepeatMs = 0;

  private constructor(subject: Subject, set: BoardSet) {
    this.subject = subject;
    this.set = set;
    this.trial = trialOf(subject, set);
  }

  static async of(subject: Subject, set: BoardSet, tell: Tell = () => {}): Promise<SubjectGames> {
    const played = new SubjectGames(subject, set);
    if (!subject.isSolver) await using(threadDriver(set.session, 1), (driver) => played.play(driver, tell));
    return played;
  }

  private async play(driver: Driver, tell: Tell): Promise<void> {
    const { trial, subject } = this;
    const { game, limits } = this.set.session;
    await playEach(driver, game, trial, (played) => {
      this.games.push(played);
      tell(`${subject.label} has played ${played.index} of ${trial.boards.length} boards`);
      return undefined;
    });
    const fault = firstFailure(this.games);
    this.problem = fault && `${fault.reason} on board ${fault.board}: ${fault.detail}`;
    const again = fault ? [] : await playAll(driver, game, { ...trial, boards: trial.boards.slice(0, SAMPLE_BOARDS) });
    this.repeatsItself = !fault && subject.source.kind === "module" && sameMoves(this.games, again);
    const share = totalMs(again) / totalMs(this.games.slice(0, again.length));
    if (share < 1 / 2) this.savedOnRepeatMs = (1 - share) * totalMs(this.games);
    this.canTimeAlone =
      this.repeatsItself &&
      !limits.isolate &&
      !limits.bank &&
      JSON.stringify(game.views.setup(trial.boards[0], 0)).length <= MAX_SETUP_BYTES &&
      this.games.every(({ moves }) => moves.length <= MAX_MOVES);
  }

  madeSameMovesAs({ games }: SubjectGames): boolean {
    return sameMoves(games, this.games);
  }

  /** Each board's milliseconds in its first pass, in which nothing was cached or compiled yet. */
  get firstPass(): number[] {
    return byBoard(this.games, ({ ms }) => ms).map(sum);
  }

  get forfeits(): number {
    return this.games.filter(({ fault }) => fault?.entrant === 0).length;
  }

  get meanRegret(): number | undefined {
    const finished = this.games.filter(({ fault }) => !fault);
    return this.set.session.game.solve && sum(finished.map(({ regret }) => regret)) / finished.length;
  }

  get losses(): Losses {
    const { solve, measure } = this.set.session.game;
    return byBoard(this.games, ({ fault, regret, margin }) => {
      if (fault) return null;
      if (solve) return regret;
      return measure.best === "lowest" ? margin : 0 - margin;
    });
  }

  /** Returns what the subject was shown in each game, by board, so that it can be shown again without a referee. */
  recordedGames(): RecordedGame[][] {
    const { session, boards } = this.set;
    const { game, limits } = session;
    const { players } = game;
    if (this.subject.isSolver) {
      const seat = { index: 0, players, seed: 0 };
      return boards.map((board) => [{ setup: board, seat, views: [], turns: [], scores: null }]);
    }
    return byBoard(this.games, ({ board, chanceSeed, seat, seed, moves }) => {
      const review = new Review(game, board, chanceSeed);
      const turn = new LiveTurn(game, review.position, new Clock(limits), new SeatRecord(seat, players));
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
