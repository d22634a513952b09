import { join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { printable } from "../base/printable.ts";
import { contestantsOf } from "../core/contestant.ts";
import type { Reason } from "../core/fault.ts";
import { hasForfeited } from "../core/game-record.ts";
import { splitMoves } from "../core/move-log.ts";
import { Review, type Step } from "../core/review.ts";
import { commandFor } from "../players/referee/program-referee.ts";
import { INPUTS_FOLDER } from "../store/manifest.ts";
import type { StoredRun } from "../store/progress.ts";
import {
  BoardFinder,
  chanceSeedOf,
  readFaults,
  readGames,
  readStoredMove,
  type StoredGame,
} from "../store/read-games.ts";

export interface ReplayStep extends Step {
  /** After the move. */
  scores: number[];
  position: string;
  /** The position as SVG, if pictures were asked for and the game draws them. */
  picture?: string;
}

/** A stored game, move by move. */
export interface Replay {
  game: number;
  board: number;
  record: Record<string, unknown>;
  value: number | null;
  players: string[];
  start: string;
  /** The start as SVG, if pictures were asked for and the game draws them. */
  startPicture?: string;
  steps: ReplayStep[];
  /** False if the game had more moves than games.csv keeps. */
  complete: boolean;
  reason: Reason;
  /** Of the whole game, even where its moves are cut off. */
  scores: number[] | null;
  regrets: number[] | null;
  fault: { strategy: string; detail: string; output: string } | null;
}

/** Returns the best move for the seat that is to move, in the form that the rules take, if the game has a solver. */
function bestMoveOf(review: Review): unknown {
  const { turn } = review;
  if (typeof turn !== "number") return undefined;
  const text = review.bestMove;
  return text === undefined ? undefined : review.position.read(turn, text);
}

/** Plays stored games again. Pictures are large and only the report shows them, so they are drawn only on request. */
export function replaysOf(run: StoredRun, games: StoredGame[], { withPictures = false } = {}): Replay[] {
  const { display } = run.game;
  const drawsPictures = withPictures && display.picture !== undefined;
  const faults = readFaults(
    run,
    games.filter(({ forfeits }) => forfeits !== 0).map(({ game }) => game),
  );
  const finder = new BoardFinder(run);
  const boards = new Map(
    games
      .map(({ board }) => board)
      .sort((a, b) => a - b)
      .map((number) => [number, finder.find(number)]),
  );
  finder.close();
  return games.map((stored) => {
    const { game, board, reason, forfeits } = stored;
    const review = new Review(run.game, boards.get(board), chanceSeedOf(run, stored));
    const players = stored.entrants.map((entrant) => run.manifest.plan.entrants[entrant].label);
    const names = players.map(printable);
    const drawPicture = (bestMove?: unknown) => {
      if (!drawsPictures) return undefined;
      return display.picture?.(review.state, { names, lastMove: review.position.lastMove, bestMove });
    };
    const opening = {
      value: review.value ?? null,
      start: display.draw(review.state),
      startPicture: drawPicture(),
    };
    const { moves, complete } = splitMoves(stored.moves);
    const steps = moves.map((move, i): ReplayStep => {
      // The best move must be found first, because playing a move changes the position in place.
      const bestMove = drawsPictures ? bestMoveOf(review) : undefined;
      const step = review.advance(readStoredMove(run, stored, review.position, i + 1, move));
      return {
        ...step,
        scores: review.scores(players.length),
        position: display.draw(review.state),
        picture: drawPicture(step.regret ? bestMove : undefined),
      };
    });
    const fault =
      forfeits === 0
        ? null
        : {
            strategy: players[players.findIndex((_, seat) => hasForfeited(forfeits, seat))],
            detail: "",
            output: "",
            ...faults.get(game),
          };
    const record = run.game.boards.record(boards.get(board));
    return {
      game,
      board,
      record,
      players,
      ...opening,
      steps,
      complete,
      reason,
      scores: fault ? null : stored.scores,
      regrets: stored.regrets.length === 0 || stored.regrets.some(Number.isNaN) ? null : stored.regrets,
      fault,
    };
  });
}

function storedGame(run: StoredRun, number: number): StoredGame {
  for (const game of number <= run.progress.games ? readGames(run) : []) if (game.game === number) return game;
  throw new InputError(`${run.folder} has no game ${number}; it has ${run.progress.games} games`);
}

export const replayOf = (run: StoredRun, number: number): Replay => replaysOf(run, [storedGame(run, number)])[0];

/** A game of a referee program, which has no moves to show. */
export interface RefereeReplay
  extends Pick<Replay, "game" | "board" | "record" | "players" | "reason" | "scores" | "fault"> {
  /** Plays it again, from the folder `cwd`. */
  command: string;
  cwd: string;
}

export function refereeReplayOf(run: StoredRun, number: number): RefereeReplay {
  const { plan } = run.manifest;
  const { game, board, entrants, reason, scores, forfeits } = storedGame(run, number);
  const finder = new BoardFinder(run);
  const seed = finder.find(board);
  finder.close();
  const players = entrants.map((entrant) => plan.entrants[entrant].label);
  const strategy = players.filter((_, seat) => hasForfeited(forfeits, seat)).join(" and ");
  const fault = forfeits === 0 ? null : { strategy, detail: "", output: "", ...readFaults(run, [game]).get(game) };
  const command = commandFor(
    plan,
    entrants.map((entrant) => contestantsOf(plan)[entrant]),
    seed,
    join(run.folder, INPUTS_FOLDER),
  );
  return { game, board, record: { seed }, players, reason, scores, fault, command, cwd: plan.game.referee?.cwd ?? "" };
}
