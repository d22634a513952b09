import { namesOf } from "../../../games/game.ts";
import { messageOf } from "../../../games/input-error.ts";
import { codeUrl } from "../../base/code.ts";
import { startUpMs } from "../../core/plan.ts";
import { startThreads } from "../../execution/threads.ts";
import { playAll } from "../../execution/trial.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { sum } from "../../statistics/vectors.ts";
import { byBoard, firstFailure, type SubjectGames, totalMs } from "./subject-games.ts";
import type { RecordedGame, TimingPlan } from "./timing-worker.ts";

/** A task counts as hung once it has taken this many times as long as all the games did under the referee. */
const PATIENCE = 10;

/** A stopwatch times one subject in a fresh isolate. */
export interface Stopwatch {
  /** Returns the milliseconds of each game on boards `from` to `to - 1`, by board. */
  time(from: number, to: number): Promise<number[][]>;
  /** Returns the milliseconds of one pass over the first boards, without any warm-up. */
  firstPass(boards: number): Promise<number>;
  close(): Promise<void>;
}

/** This is thrown when a subject fails while it is timed. The subject's `problem` then says what went wrong. */
export class SubjectFailed extends Error {}

/** A fresh isolate that runs the functions of timing-worker.ts on one module. */
export interface TimingThread {
  /** The address from which the module is loaded. */
  url: string;
  run<Result>(name: "time" | "firstPass" | "profile", task: object): Promise<Result>;
  close(): Promise<void>;
}

/** If the module crashes or hangs, `onProblem` is told, and `run` rejects with SubjectFailed. */
export function openTimingThread(
  { subject, set, games }: SubjectGames,
  recordedGames: RecordedGame[][],
  onProblem?: (problem: string) => void,
): TimingThread {
  const { game, gamePlan, limits, assets } = set.session;
  const { source, isSolver = false } = subject;
  if (source.kind !== "module") throw new Error("only a module can be timed alone");
  const plan: TimingPlan = {
    url: codeUrl(source.code, assets.folder),
    options: isSolver ? gamePlan.options : source.options,
    games: namesOf(game.definition),
    isSolver,
    moveTimeMs: limits.moveTimeMs,
    recordedGames,
  };
  const piscina = startThreads("bundles/timing-worker.cjs", 1);
  const crash = (error: unknown) => `crash while being timed: ${messageOf(error)}`;
  piscina.on("error", (error) => onProblem?.(crash(error)));
  const patienceMs = Math.ceil(startUpMs(limits) + PATIENCE * totalMs(games));
  const run = (name: string, task: object) =>
    piscina.run(task, { name, signal: AbortSignal.timeout(patienceMs) }).catch((error: Error | undefined) => {
      onProblem?.(error?.name === "AbortError" ? "timeout while being timed" : crash(error));
      throw new SubjectFailed();
    });
  let loading: Promise<unknown> | undefined;
  return {
    url: plan.url,
    async run(name, task) {
      loading ??= run("load", plan);
      await loading;
      return run(name, task);
    },
    close: () => piscina.destroy(),
  };
}

function aloneStopwatch(played: SubjectGames): Stopwatch {
  const thread = openTimingThread(played, played.recordedGames(), (problem) => {
    played.problem ??= problem;
  });
  return {
    time: (from, to) => thread.run("time", { from, to }),
    firstPass: (boards) => thread.run("firstPass", { boards }),
    close: thread.close,
  };
}

/** Programs, and bots that do not repeat themselves, are timed in real games by the referee's clock. */
function refereeStopwatch(played: SubjectGames): Stopwatch {
  const { set, trial } = played;
  const driver = threadDriver(set.session, 1);
  const stopwatch: Stopwatch = {
    firstPass: async (boards) => sum((await stopwatch.time(0, boards)).flat()),
    async time(from, to) {
      const games = await playAll(driver, set.session.game, {
        ...trial,
        boards: trial.boards.slice(from, to),
        boardsBefore: from,
        records: "figures",
      });
      const fault = firstFailure(games);
      if (!fault) return byBoard(games, ({ ms }) => ms);
      played.problem = `${fault.reason} while being timed: ${fault.detail}`;
      throw new SubjectFailed();
    },
    close: () => driver.close(),
  };
  return stopwatch;
}

type Method = "alone" | "referee";

/** Versions of one bot must be timed the same way, so they are timed alone only if all of them can be. */
export function methodFor(...allPlayed: SubjectGames[]): Method {
  return allPlayed.every(({ canTimeAlone }) => canTimeAlone) ? "alone" : "referee";
}

export function openStopwatch(played: SubjectGames, method: Method): Stopwatch {
  return method === "alone" ? aloneStopwatch(played) : refereeStopwatch(played);
}
