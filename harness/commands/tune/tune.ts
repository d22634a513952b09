import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../../games/input-error.ts";
import { seededRandom } from "../../../games/random.ts";
import { type Assets, withAssets } from "../../base/assets.ts";
import { HarnessError } from "../../base/errors.ts";
import { counted, fixed } from "../../base/figures.ts";
import type { Given } from "../../base/settings.ts";
import { readSettings } from "../../base/settings.ts";
import { shellWord } from "../../base/shell.ts";
import { now } from "../../core/clock.ts";
import type { Executor } from "../../execution/executor.ts";
import { using } from "../../execution/executor.ts";
import { chooseExecutor } from "../../session/choose-executor.ts";
import { TUNE_FLAGS } from "../../session/command-flags.ts";
import type { Warner } from "../../session/make-plan.ts";
import { fewestBoards, roundOf } from "../../statistics/tuning/rounds.ts";
import { removeOthers } from "../../store/out-folder.ts";
import type { Reported } from "../reported.ts";
import type { Comparison } from "../run/comparison.ts";
import { isRepeatsNote } from "../run/notes.ts";
import type { RunProgress } from "../run/play-stages.ts";
import type { RunResult } from "../run/result.ts";
import { checkSentence, checkTuning } from "./check.ts";
import type { OpenTuning } from "./open-tuning.ts";
import { budgetOf, newTuning, resumeTuning } from "./open-tuning.ts";
import { optionsAt, specWith } from "./parameters.ts";
import { playDuels } from "./play-duels.ts";
import type { Setup } from "./setup.ts";
import type { TuningSummary } from "./summary.ts";
import { summaryOf, TuningHistory } from "./summary.ts";
import type { Tuning } from "./tuning-folder.ts";
import { CHECK_FOLDER } from "./tuning-folder.ts";
import { TuningWriter } from "./tuning-writer.ts";

/** Of --for; the rest is for the check. */
const TUNING_SHARE = 0.8;
const SAVE_MS = 1000;

export interface TuneProgress {
  games: number;
  /** From 0 to 1. */
  share: number;
  best: Record<string, string>;
}

export interface TuneHooks extends Warner {
  /** Aborting it ends the tuning early, in a state that can be resumed. */
  signal?: AbortSignal;
  onProgress?(progress: TuneProgress): void;
  onCheckProgress?(progress: RunProgress): void;
}

export interface TuneResult<Out extends string | null = string | null> extends TuningSummary, Reported {
  out: Out;
  status: "finished" | "interrupted";
  /** Enters the bot with the best options. */
  spec: string;
  headline: string;
  /** Null until the tuning itself is over. */
  check: (RunResult & Comparison) | null;
}

const eitherOf = (...signals: (AbortSignal | undefined)[]) =>
  AbortSignal.any(signals.filter((signal) => signal !== undefined));

/** Plays the rounds that remain. Returns whether the budget is spent. */
async function playRounds(
  { request: { given }, setup, tuning }: OpenTuning,
  history: TuningHistory,
  executor: Executor,
  writer: TuningWriter | undefined,
  hooks: TuneHooks,
): Promise<boolean> {
  const { manifest, duels } = tuning;
  const budget = budgetOf(manifest, given);
  const limitMs = TUNING_SHARE * (readSettings(TUNE_FLAGS, given).for ?? Infinity);
  const began = now() - manifest.spentMs;
  const deadline =
    budget === undefined ? AbortSignal.timeout(Math.max(0, Math.ceil(limitMs - manifest.spentMs))) : undefined;
  const signal = eitherOf(hooks.signal, deadline);
  let boards = duels.reduce((sum, duel) => sum + duel.boards, 0);
  function report(): void {
    const share = Math.min(1, budget === undefined ? (now() - began) / limitMs : boards / budget);
    hooks.onProgress?.({
      games: boards * manifest.gamesPerBoard,
      share,
      best: optionsAt(manifest.parameters, history.tuner.best),
    });
    if (budget !== undefined || now() - began - manifest.spentMs < SAVE_MS) return;
    manifest.spentMs = now() - began;
    writer?.saveManifest();
  }
  report();
  for (let index = 0; ; index++) {
    const round = roundOf(index, manifest.parameters.length, budget);
    if (!round) return true;
    const played = duels.filter((duel) => duel.round === index);
    if (played.length < round.duels) {
      const points = history.tuner
        .propose(round.duels, round.boards, seededRandom(setup.game.seed, -3 - index))
        .slice(played.length);
      for await (const duel of playDuels(
        setup,
        executor,
        { index, points, boardsEach: round.boards, firstBoard: boards + 1 },
        signal,
      )) {
        writer?.append(duel);
        for (const list of [duels, played]) list.push(duel);
        boards += duel.boards;
        report();
      }
    }
    history.learn(played);
    if (played.length < round.duels) return deadline?.aborted === true;
  }
}

function betterMeasure({ rankBy, game }: Setup): string[] {
  if (rankBy !== "wins") return [];
  if (game.solve)
    return ["--rank-by regret or margin tells far more for each game than wins do, and so tunes in fewer."];
  return ["If the scores say by how much a game was won, --rank-by margin tells far more for each game than wins do."];
}

async function tuneAndCheck(
  opened: OpenTuning,
  folder: string | undefined,
  assets: Assets,
  hooks: TuneHooks,
): Promise<{ result: TuneResult; history: TuningHistory }> {
  const { request, setup, tuning } = opened;
  const { manifest } = tuning;
  const writer = folder === undefined ? undefined : new TuningWriter(folder, tuning);
  const isBegun = manifest.status !== "running";
  const history = isBegun ? TuningHistory.of(tuning) : new TuningHistory(manifest);
  if (!isBegun) {
    const executor = await chooseExecutor(setup.plan, setup.game, Infinity, request.given, assets, hooks);
    if (await using(executor, () => playRounds(opened, history, executor, writer, hooks)))
      manifest.best = history.tuner.best;
    writer?.saveCandidates(setup.plan.csv);
  }
  const summary = summaryOf(tuning, history);
  const best = optionsAt(manifest.parameters, manifest.best ?? history.tuner.best);
  const sofar = {
    out: folder ?? null,
    ...summary,
    spec: specWith(setup.spec, best),
    notes: [...summary.notes, ...betterMeasure(setup)],
  };
  if (!manifest.best)
    return {
      history,
      result: { ...sofar, status: "interrupted", headline: "The tuning is unfinished, and unchecked.", check: null },
    };
  const fewest = fewestBoards(manifest.parameters.length) * manifest.gamesPerBoard;
  if (request.given.for !== undefined && summary.games < fewest) {
    throw new InputError(
      `--for ${request.given.for} was time for ${counted(summary.games, "game")}, and it takes at least ${fixed(fewest)} to say anything`,
    );
  }

  // An earlier tuning in this folder may have left its own check.
  if (!isBegun && folder !== undefined && existsSync(join(folder, CHECK_FOLDER)))
    removeOthers(join(folder, CHECK_FOLDER), []);
  manifest.status = "checking";
  writer?.saveManifest();
  const { for: limitMs } = readSettings(TUNE_FLAGS, request.given);
  const signal = eitherOf(
    hooks.signal,
    limitMs ? AbortSignal.timeout(Math.ceil((1 - TUNING_SHARE) * limitMs)) : undefined,
  );
  const orders = { best, games: summary.games, folder: folder && join(folder, CHECK_FOLDER), isBegun };
  const check = await checkTuning(setup, request, orders, assets, { signal, onProgress: hooks.onCheckProgress });
  const status = hooks.signal?.aborted && check.status === "interrupted" ? "interrupted" : "finished";
  if (status === "finished") manifest.status = status;
  writer?.saveManifest();
  const notes = [...check.notes.filter(isRepeatsNote), ...sofar.notes];
  return { history, result: { ...sofar, notes, status, headline: checkSentence(check), check } };
}

/** A value, or a list of them, as a list. */
function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

/** Tunes a bot, or goes on with a tuning. Returns its record too, for the report. */
export function tune(
  options: Given & TuneHooks,
): Promise<{ result: TuneResult; tuning: Tuning; history: TuningHistory }> {
  const { bot, param, against, from, signal, onProgress, onCheckProgress, onWarning, ...given } = options;
  const hooks = { signal, onProgress, onCheckProgress, onWarning };
  return withAssets(async (assets) => {
    const asked = {
      bot,
      params: listOf(param).map(String),
      against: listOf(against),
      starts: listOf(from).map(String),
      given,
    };
    const { resume } = readSettings(TUNE_FLAGS, given);
    if (resume === undefined && bot === undefined)
      throw new InputError("name the bot to tune, as in: turneu tune ./bot.ts --param depth=1..6");
    const opened =
      resume === undefined ? await newTuning(asked, assets, hooks) : await resumeTuning(resume, asked, assets, hooks);
    const folder = opened.claim();
    try {
      return { tuning: opened.tuning, ...(await tuneAndCheck(opened, folder?.path, assets, hooks)) };
    } catch (error) {
      if (
        !folder ||
        !(error instanceof HarnessError || opened.setup.game.reported) ||
        messageOf(error).includes("Continue with")
      )
        throw error;
      throw Object.assign(error as Error, {
        message: `${messageOf(error)}\nThe duels so far are kept. Continue with: turneu tune --resume ${shellWord(folder.path)}`,
      });
    } finally {
      folder?.release();
    }
  });
}
