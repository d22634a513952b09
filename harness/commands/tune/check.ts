// The check compares the tuned options with those from before, on boards that the tuning never saw.

import { existsSync } from "node:fs";
import { numberBoards } from "../../core/open-game.ts";
import { otherSeed } from "../../core/seeds.ts";
import type { ComparisonTest, Schedule } from "../../core/tournament.ts";
import type { BoardsFile } from "../../session/choose-boards.ts";
import { optionsBefore } from "../../session/parameters.ts";
import { readResumeRequest } from "../../session/requests/resume-run.ts";
import type { NewRunRequest, RunRequest } from "../../session/requests/run.ts";
import type { TuneRequest } from "../../session/requests/tune.ts";
import type { Session } from "../../session/session.ts";
import { withOptions } from "../../session/spec.ts";
import { FEWEST_PAIRS } from "../../statistics/sequential.ts";
import { removeOthers } from "../../store/out-folder.ts";
import { StoredBoards } from "../../store/stored-boards.ts";

/** Options that do nothing are said to gain this often, which is well under the promised 1 in 20. */
const FALSE_GAINS = 0.02;
const MISSED_GAINS = 0.05;

/**
 * The test looks for a gain that its boards are able to show. In Elo, that is GAIN_BY_BOARDS divided by the square root
 * of their number, but at least LEAST_GAIN.
 */
const GAIN_BY_BOARDS = 600;
const LEAST_GAIN = 10;
/** Unless the user gives a number, a check may take at least this many boards. */
const FEWEST_BY_WINS = 300;
const FEWEST_BY_MEANS = FEWEST_PAIRS + 100;

/** What the duels have found. */
export interface Tuned {
  best: Record<string, string>;
  games: number;
}

function checkSchedule(
  { session, ranking, split, budget, checkBoards, opponents }: TuneRequest,
  games: number,
): Schedule & { test: ComparisonTest } {
  const isOnMeans = ranking.isMean || opponents.length > 0 || session.game.seating.kind === "table";
  const wanted = checkBoards ?? Math.max(Math.ceil(games / 4), isOnMeans ? FEWEST_BY_MEANS : FEWEST_BY_WINS);
  const boards = Math.min(wanted, split?.check.length ?? Infinity);
  // Under --for, the check has a quarter of the time that the duels had.
  const expected = budget.kind === "time" ? Math.min(boards, games / 8) : boards;
  const elo1 = Math.max(LEAST_GAIN, Math.round(GAIN_BY_BOARDS / Math.sqrt(expected)));
  return {
    format: "compare",
    boards,
    rankBy: ranking.by,
    coverage: boards === split?.check.length ? "file" : undefined,
    test: { elo0: 0, elo1, alpha: FALSE_GAINS, beta: MISSED_GAINS },
  };
}

/** The tuning's session with other boards: those that were held back, or else those of another seed. */
async function checkSession({ session, split }: TuneRequest, boards: number): Promise<Session> {
  const seed = otherSeed(session.seed);
  const game = { ...session.game, ...numberBoards(session.game.boards, seed) };
  const boardsFile: BoardsFile | undefined = split && {
    boards: await StoredBoards.write([split.check.slice(0, boards)], game, session.assets),
  };
  return { ...session, seed, game, boardsFile };
}

/**
 * `folder` is where the check is kept, if anywhere. An earlier tuning may have left its own check there, which goes
 * now.
 */
export async function newCheck(
  request: TuneRequest,
  { best, games }: Tuned,
  folder: string | undefined,
): Promise<NewRunRequest> {
  const { bot, opponents, parameters, checkSettings } = request;
  const schedule = checkSchedule(request, games);
  const session = await checkSession(request, schedule.boards);
  const { seating, players } = session.game;
  const isAtTable = seating.kind === "table";
  const specs = [
    { ...withOptions(bot, best), label: "tuned" },
    { ...withOptions(bot, optionsBefore(parameters)), label: "before" },
    ...(isAtTable ? opponents.slice(0, players - 1) : opponents),
  ];
  const { alpha, elo1 } = schedule.test;
  const asGiven = {
    entrants: specs.map(({ label, text }) => (label === undefined ? text : `${label}=${text}`)),
    settings: {
      ...checkSettings,
      seed: String(session.seed),
      maxBoards: String(schedule.boards),
      alpha: String(alpha),
      elo1: String(elo1),
    },
  };
  if (folder !== undefined && existsSync(folder)) removeOthers(folder, []);
  const out = folder === undefined ? undefined : { flag: "--out", path: folder, force: true };
  return { kind: "new", session, specs, schedule, out, asGiven, wantsReport: false };
}

/** Resumes a check that was begun, with the workers or the queue that the tuning has been given now. */
export async function resumedCheck({ session, acceptsChanges }: TuneRequest, folder: string): Promise<RunRequest> {
  const request = await readResumeRequest(folder, [], { acceptChanges: acceptsChanges }, session);
  return { ...request, session: { ...request.session, workers: session.workers, queue: session.queue } };
}
