import { startUpMs } from "../entrants/player.ts";
import { playAll } from "../execution/itemised.ts";
import { Pool } from "../execution/pool.ts";
import { startThreads } from "../execution/threads.ts";
import { messageOf } from "../harness-error.ts";
import { codeUrl } from "../plan/code.ts";
import type { ReplayPlan } from "./replay-worker.ts";
import { byBoard, firstFailure, type Workout } from "./workout.ts";

/** One subject in a fresh isolate. */
export interface Stopwatch {
  /** Milliseconds for each game on boards `from` to `to - 1`, by board. */
  time(from: number, to: number): Promise<number[][]>;
  close(): Promise<void>;
}

/** Its workout's `problem` now says what went wrong. */
export class SubjectFailed extends Error {}

function fail(workout: Workout, problem: string): never {
  workout.problem = problem;
  throw new SubjectFailed();
}

function replayStopwatch(workout: Workout): Stopwatch {
  const { subject, course, games } = workout;
  const { game, plan } = course.game;
  const { source, isSolver = false } = subject;
  if (source.kind !== "module") throw new Error("only a module can be replayed");
  const piscina = startThreads(new URL("./replay-worker.js", import.meta.url), 1);
  piscina.on("error", (error) => {
    workout.problem ??= `crash while being timed: ${messageOf(error)}`;
  });
  const patienceMs = Math.ceil(startUpMs(course.limits.moveTimeMs) + 10 * games.reduce((sum, { ms }) => sum + ms, 0));
  const run = (name: string, task: object) =>
    piscina
      .run(task, { name, signal: AbortSignal.timeout(patienceMs) })
      .catch((error: Error) =>
        fail(
          workout,
          error.name === "AbortError" ? "timeout while being timed" : `crash while being timed: ${messageOf(error)}`,
        ),
      );
  const replay: ReplayPlan = {
    url: codeUrl(source.code, course.assets.folder),
    options: isSolver ? plan.options : source.options,
    games: [game.name, game.family ?? game.name],
    isSolver,
    scripts: workout.scripts(),
  };
  let loading: Promise<unknown> | undefined;
  return {
    async time(from, to) {
      loading ??= run("load", replay);
      await loading;
      return run("time", { from, to });
    },
    close: () => piscina.destroy(),
  };
}

/** For programs, and for bots that do not repeat themselves: real games, by the referee's clock. */
function refereeStopwatch(workout: Workout): Stopwatch {
  const { course, trial } = workout;
  const pool = new Pool(1, course.assets);
  return {
    async time(from, to) {
      const games = await playAll(pool, course.game, {
        ...trial,
        boards: trial.boards.slice(from, to),
        from: from + 1,
      });
      const fault = firstFailure(games);
      return fault
        ? fail(workout, `${fault.reason} while being timed: ${fault.detail}`)
        : byBoard(games, ({ ms }) => ms);
    },
    close: () => pool.close(),
  };
}

export function openStopwatch(workout: Workout, method: "replay" | "referee"): Stopwatch {
  return method === "replay" ? replayStopwatch(workout) : refereeStopwatch(workout);
}
