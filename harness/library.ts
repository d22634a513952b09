// What the functions of index.ts do: each turns its options into a request, and hands that to a command.

import { messageOf } from "../games/input-error.ts";
import { bench as playBench } from "./commands/bench/bench.ts";
import { bisect as playBisect } from "./commands/bisect/bisect.ts";
import { huntDifference } from "./commands/hunt/difference.ts";
import { hunt as playHunt } from "./commands/hunt/hunt.ts";
import { judge as playJudge } from "./commands/judge/judge.ts";
import { addToLeague as addVersions } from "./commands/league/add.ts";
import { playLeague as playMatches } from "./commands/league/play.ts";
import { playGame as playSingleGame } from "./commands/play-game.ts";
import { rate as rateGames, rateResultOf } from "./commands/rate.ts";
import { playRun } from "./commands/run/run.ts";
import { tune as playTuning } from "./commands/tune/tune.ts";
import type * as Options from "./options.ts";
import { addBenchReport, addRateReport, addRunReport, addTuningReport } from "./present/add-report.ts";
import { type LeagueView, leagueResult } from "./results/league/league-result.ts";
import { LEAGUE_SHOW_FLAGS } from "./session/command-flags.ts";
import { type Input, readFlags } from "./session/input.ts";
import { readBenchRequest } from "./session/requests/bench.ts";
import { readBisectRequest } from "./session/requests/bisect.ts";
import { readHuntRequest } from "./session/requests/hunt.ts";
import { readJudgeRequest } from "./session/requests/judge.ts";
import { readLeagueAddRequest, readLeaguePlayRequest } from "./session/requests/league.ts";
import { readSingleGameRequest } from "./session/requests/play.ts";
import { readRateRequest } from "./session/requests/rate.ts";
import { readRunRequest } from "./session/requests/run.ts";
import { readTuneRequest } from "./session/requests/tune.ts";
import { type Workspace, withWorkspace } from "./session/workspace.ts";
import { readLeague } from "./store/read-league.ts";

export { retire } from "./commands/league/versions.ts";

/** These options are no flags. They go to the command as they are. */
const HOOKS = ["signal", "onWarning", "onProgress", "onCheckProgress", "onGame", "onStep", "onMeasured"];

function withInput<T>(options: object, work: (input: Input, workspace: Workspace) => Promise<T>): Promise<T> {
  const input = Object.fromEntries(Object.entries(options).filter(([name]) => !HOOKS.includes(name)));
  return withWorkspace(options, (workspace) => work(input, workspace));
}

function warnOfReport({ warnings }: Workspace): (error: unknown) => void {
  return (error) => warnings.tell(`the report failed: ${messageOf(error)}`);
}

export function run(command: "run" | "compare", options: Options.RunOptions) {
  return withInput(options, async (input, workspace) => {
    const request = await readRunRequest(command, input, workspace);
    const outcome = await playRun(request, options);
    return request.wantsReport ? addRunReport(outcome, warnOfReport(workspace)) : outcome.result;
  });
}

export function tune(options: Options.TuneOptions) {
  return withInput(options, async (input, workspace) => {
    const request = await readTuneRequest(input, workspace);
    const outcome = await playTuning(request, options);
    return request.wantsReport ? addTuningReport(outcome, warnOfReport(workspace)) : outcome.result;
  });
}

export function bench(options: Options.BenchOptions) {
  return withInput(options, async (input, workspace) => {
    const request = await readBenchRequest(input, workspace);
    const result = await playBench(request, options);
    return request.wantsReport ? addBenchReport(result, warnOfReport(workspace)) : result;
  });
}

export function bisect(options: Options.BisectOptions) {
  return withInput(options, async (input, workspace) => playBisect(await readBisectRequest(input, workspace), options));
}

export function addToLeague(folder: string, bots: readonly string[], options: Options.LeagueAddOptions) {
  return withInput(options, async (input, workspace) =>
    addVersions(await readLeagueAddRequest(folder, bots, input, workspace)),
  );
}

export function playLeague(folder: string, options: Options.LeaguePlayOptions) {
  return withInput(options, async (input, workspace) =>
    playMatches(await readLeaguePlayRequest(folder, input, workspace), options),
  );
}

export function showLeague(folder: string, options: LeagueView) {
  return withInput(options, async (input, { assets }) => {
    const view = readFlags(LEAGUE_SHOW_FLAGS, input).values;
    return leagueResult(await readLeague(folder, assets), view);
  });
}

export function playGame(options: Options.PlayGameOptions) {
  return withInput(options, async (input, workspace) => playSingleGame(await readSingleGameRequest(input, workspace)));
}

export function hunt(options: Options.HuntOptions) {
  return withInput(options, async (input, workspace) => {
    const request = await readHuntRequest(input, workspace);
    return request.against ? huntDifference(request, request.against) : playHunt(request);
  });
}

export function judge(options: Options.JudgeOptions) {
  return withInput(options, async (input, workspace) => playJudge(await readJudgeRequest(input, workspace)));
}

export function rate(sources: readonly string[], options: Options.RateOptions) {
  return withInput(options, async (input, workspace) => {
    const outcome = rateGames(await readRateRequest(sources, input, workspace));
    return rateResultOf(await addRateReport(outcome, warnOfReport(workspace)));
  });
}

export async function writeReport(folder: string): Promise<string> {
  // The charts take longer to load than all the rest.
  const reports = await import("./present/report/write-report.ts");
  return withWorkspace({}, ({ assets }) => reports.writeReport(folder, assets));
}
