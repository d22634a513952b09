import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import type { Seed } from "../../../games/random.ts";
import { counted, fixed } from "../../base/figures.ts";
import { anySignal, deadlineIn } from "../../base/signals.ts";
import { now } from "../../core/clock.ts";
import { using } from "../../execution/executor.ts";
import { plainValue } from "../../players/strategy-options.ts";
import type { Comparison } from "../../results/comparison.ts";
import { type Note, textsOf } from "../../results/notes.ts";
import { checkSentence, hasLost, UNCHECKED_TUNING } from "../../results/tuning/check-sentence.ts";
import { TuningHistory } from "../../results/tuning/history.ts";
import { summaryOf, type TuningSummary } from "../../results/tuning/summary.ts";
import { openDriver } from "../../session/choose-driver.ts";
import { optionsAt, optionsBefore } from "../../session/parameters.ts";
import type { TuneRequest } from "../../session/requests/tune.ts";
import { withOptions } from "../../session/spec.ts";
import { CHECK_FOLDER } from "../../store/file-names.ts";
import { holds, withWayToContinue, writing } from "../../store/folder.ts";
import type { Tuning } from "../../store/tuning-folder.ts";
import { saveTuningManifest, TuningWriter } from "../../store/tuning-writer.ts";
import type { ReportOutcome } from "../report-outcome.ts";
import type { RunProgress } from "../run/play-tournament.ts";
import { playRun } from "../run/run.ts";
import type { RunOutcome, RunResult } from "../run/run-result.ts";
import { newCheck, resumedCheck, type Tuned } from "./check.ts";
import { DuelsJob } from "./duels-job.ts";
import { fewestGames, type OpenTuning, openTuning } from "./open-tuning.ts";

/** The duels have this share of --for, and the check has the rest. */
const DUELS_SHARE = 0.8;
/** Under --for, the time that has been used is saved this often. */
const SAVE_MS = 1000;

export interface TuneProgress {
  games: number;
  /** How much of the budget is spent, from 0 to 1. */
  share: number;
  best: Record<string, string>;
}

export interface TuneHooks {
  /** Aborting it ends the tuning early, in a state that can be resumed. */
  signal?: AbortSignal;
  onProgress?(progress: TuneProgress): void;
  onCheckProgress?(progress: RunProgress): void;
}

export interface TuneResult<Out extends string | null = string | null>
  extends Omit<TuningSummary, "notes">,
    ReportOutcome {
  out: Out;
  status: "finished" | "interrupted";
  seed: Seed;
  /** The spec that enters the bot with the best options. */
  spec: string;
  headline: string;
  notes: string[];
  /** This is null until the duels are over. */
  check: (RunResult & Comparison) | null;
}

/** A tuning's public result, with its record for the report. */
export interface TuneOutcome {
  result: TuneResult;
  tuning: Tuning;
  history: TuningHistory;
}

/** Plays the duels that remain. Once the budget is spent, the manifest has the best point. */
async function playDuels(
  request: TuneRequest,
  { tuning, folder }: OpenTuning,
  hooks: TuneHooks,
): Promise<TuningHistory> {
  const { session, plan, budget, parameters } = request;
  const { manifest } = tuning;
  const history = new TuningHistory(manifest);
  const writer = folder === undefined ? undefined : new TuningWriter(folder, tuning, plan.csv);
  const boardBudget = budget.kind === "games" ? Math.floor(budget.games / manifest.gamesPerBoard) : undefined;
  const limitMs = budget.kind === "time" ? DUELS_SHARE * budget.ms : undefined;
  const began = now() - manifest.spentMs;
  const deadline = deadlineIn(limitMs && limitMs - manifest.spentMs);

  function showProgress(): void {
    const spentMs = now() - began;
    const share = limitMs === undefined ? job.boards / (boardBudget ?? Infinity) : spentMs / limitMs;
    const best = optionsAt(parameters, history.tuner.best);
    hooks.onProgress?.({ games: job.boards * manifest.gamesPerBoard, share: Math.min(1, share), best });
    if (limitMs === undefined || spentMs - manifest.spentMs < SAVE_MS) return;
    manifest.spentMs = spentMs;
    saveTuningManifest(folder, manifest);
  }

  const job = new DuelsJob(request, tuning, history, {
    boardBudget,
    onDuel: (duel) => writer?.append(duel),
    showProgress,
  });
  await writing(writer, async () => {
    await using(await openDriver(session, plan, Infinity), (driver) =>
      driver.play(job, anySignal(hooks.signal, deadline)),
    );
    if (job.conclude() || deadline?.aborted) manifest.best = history.tuner.best;
  });
  return history;
}

function refuseTooFewGames({ budget }: TuneRequest, { manifest }: Tuning, games: number): void {
  if (budget.kind !== "time" || games >= fewestGames(manifest)) return;
  const needed = `it takes at least ${fixed(fewestGames(manifest))} to say anything`;
  throw new InputError(`--for ${budget.text} was time for ${counted(games, "game")}, and ${needed}`);
}

async function playCheck(
  request: TuneRequest,
  { tuning, folder }: OpenTuning,
  tuned: Tuned,
  hooks: TuneHooks,
): Promise<RunOutcome> {
  const { manifest } = tuning;
  const { budget } = request;
  const checkFolder = folder && join(folder, CHECK_FOLDER);
  const isBegun = manifest.status !== "running" && checkFolder !== undefined && holds(checkFolder, "run");
  const check = isBegun ? await resumedCheck(request, checkFolder) : await newCheck(request, tuned, checkFolder);
  manifest.status = "checking";
  saveTuningManifest(folder, manifest);
  const deadline = deadlineIn(budget.kind === "time" ? (1 - DUELS_SHARE) * budget.ms : undefined);
  const checkHooks = { signal: anySignal(hooks.signal, deadline), onProgress: hooks.onCheckProgress };
  return playRun(check, checkHooks, { folder, kind: "tuning" });
}

function betterMeasureNotes({ ranking, session }: TuneRequest): Note[] {
  if (ranking.isMean) return [];
  const text = session.game.hasSolver
    ? "--rank-by regret or margin tells far more for each game than wins do, and so tunes in fewer."
    : "If the scores say by how much a game was won, --rank-by margin tells far more for each game than wins do.";
  return [{ kind: "better-measure", text }];
}

function oldOptions({ bot, parameters }: TuneRequest): Pick<TuneResult, "best" | "spec"> {
  const before = optionsBefore(parameters);
  const values = Object.entries(before).map(([name, text]) => [name, plainValue(text)]);
  return { best: Object.fromEntries(values), spec: withOptions(bot, before).text };
}

/** Tunes a bot, or goes on with a tuning. */
export async function tune(request: TuneRequest, hooks: TuneHooks = {}): Promise<TuneOutcome> {
  const opened = openTuning(request);
  const { tuning, folder } = opened;
  const { manifest } = tuning;
  const history =
    manifest.status === "running"
      ? await playDuels(request, opened, hooks).catch((error: unknown) => {
          throw withWayToContinue(error, folder, "tuning");
        })
      : TuningHistory.of(tuning);

  const summary = summaryOf(tuning, history);
  const best = optionsAt(manifest.parameters, manifest.best ?? history.tuner.best);
  const notes = [...summary.notes, ...betterMeasureNotes(request)];
  const unchecked: TuneResult = {
    out: folder ?? null,
    seed: request.session.seed,
    ...summary,
    notes: textsOf(notes),
    spec: withOptions(request.bot, best).text,
    status: "interrupted",
    headline: UNCHECKED_TUNING,
    check: null,
  };
  if (!manifest.best) return { result: unchecked, tuning, history };

  refuseTooFewGames(request, tuning, summary.games);
  const check = await playCheck(request, opened, { best, games: summary.games }, hooks);
  const isInterrupted = hooks.signal?.aborted === true && check.result.status === "interrupted";
  if (!isInterrupted) manifest.status = "finished";
  saveTuningManifest(folder, manifest);
  const comparison = check.result as RunResult & Comparison;
  const result: TuneResult = {
    ...unchecked,
    ...(hasLost(comparison) && oldOptions(request)),
    notes: textsOf([...check.results.notes.filter(({ kind }) => kind === "repeats"), ...notes]),
    status: isInterrupted ? "interrupted" : "finished",
    headline: checkSentence(check.results),
    check: comparison,
  };
  return { result, tuning, history };
}
