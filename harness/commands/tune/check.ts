import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Strategy } from "../../../strategies/strategy.ts";
import type { Assets } from "../../base/assets.ts";
import { counted, fixed, signed } from "../../base/figures.ts";
import { readSettings } from "../../base/settings.ts";
import { moduleOptions } from "../../players/strategy-options.ts";
import { boardsAsText } from "../../session/choose-boards.ts";
import { TUNE_FLAGS } from "../../session/command-flags.ts";
import { FEWEST_PAIRS } from "../../statistics/sequential.ts";
import { MANIFEST_FILE } from "../../store/manifest.ts";
import type { Comparison } from "../run/comparison.ts";
import type { Hooks } from "../run/play-stages.ts";
import type { RunResult } from "../run/result.ts";
import { runWith } from "../run/run.ts";
import { optionsBefore, specWith } from "./parameters.ts";
import type { Setup, TuneRequest } from "./setup.ts";

/** The flags of a tuning that its check does not share. */
const OWN_FLAGS = ["games", "for", "checkBoards", "boardsFile", "resume", "report"];

/** How often options that do nothing are said to gain. It is well under the promised 1 in 20. */
const FALSE_GAINS = 0.02;

/** The test looks for the gain in Elo that its boards can show: this over their square root, and at least the usual. */
const GAIN_BY_BOARDS = 600;
const LEAST_GAIN = 10;
const FEWEST_BY_WINS = 300;

export interface CheckOrders {
  best: Record<string, string>;
  games: number;
  /** Where it is kept, if anywhere, and whether it has been begun there. */
  folder: string | undefined;
  isBegun: boolean;
}

function entrantWith({ spec }: Setup, label: string, options: Record<string, string>): unknown {
  const object = spec.object as Strategy | undefined;
  if (!object) return `${label}=${specWith(spec, options)}`;
  return Object.assign(Object.create(object), { name: label, options: moduleOptions(object.options, options) });
}

/** Compares the tuned options with those from before, on boards that the tuning never saw. */
export async function checkTuning(
  setup: Setup,
  { against, given }: TuneRequest,
  { best, games, folder, isBegun }: CheckOrders,
  assets: Assets,
  hooks: Hooks,
): Promise<RunResult & Comparison> {
  const { game, split, rankBy, parameters } = setup;
  const shared = Object.fromEntries(
    Object.entries(given).filter(([name]) => !OWN_FLAGS.includes(name) || name in game.options),
  );
  const isOnMeans = rankBy !== "wins" || game.players > 2;
  const { checkBoards = Math.max(Math.ceil(games / 4), isOnMeans ? FEWEST_PAIRS + 100 : FEWEST_BY_WINS) } =
    readSettings(TUNE_FLAGS, given);
  // Under --for, the check has a quarter of the tuning's time.
  const expected = Math.min(
    checkBoards,
    split?.check.length ?? Infinity,
    given.for === undefined ? Infinity : games / 8,
  );
  const held = split && boardsAsText(split.check.slice(0, Math.min(checkBoards, split.check.length)), game);
  const asset = held && assets.add(held, "json");
  const fresh = {
    ...shared,
    entrants: [
      entrantWith(setup, "tuned", best),
      entrantWith(setup, "before", optionsBefore(parameters)),
      ...(game.players > 2 ? against.slice(0, game.players - 1) : []),
    ],
    seed: (game.seed + 2 ** 31) % 2 ** 32,
    maxBoards: checkBoards,
    alpha: FALSE_GAINS,
    elo1: Math.max(LEAST_GAIN, Math.round(GAIN_BY_BOARDS / Math.sqrt(expected))),
    boardsFile: asset && join(assets.folder, asset),
    ...(folder === undefined ? { out: false } : { out: folder, force: true }),
  };
  const isResumed = isBegun && folder !== undefined && existsSync(join(folder, MANIFEST_FILE));
  const options = isResumed ? { resume: folder, workers: given.workers, queue: given.queue } : fresh;
  return (await runWith(assets, "compare", { ...options, ...hooks })).result as RunResult & Comparison;
}

export function checkSentence({
  verdict,
  clearly_weaker,
  sentence,
  elo,
  elo_low,
  elo_high,
  rank_by,
  mean_margin,
  adjusted_margin,
  boards,
  distinct_boards,
  games,
}: RunResult & Comparison): string {
  const interval =
    elo_low === null || elo_low === elo_high
      ? ""
      : ` (95% interval ${signed(elo_low, fixed)} to ${signed(elo_high, fixed)})`;
  const margin = rank_by === "wins" ? "" : `a mean margin of ${signed(adjusted_margin ?? mean_margin)}, and `;
  const where =
    distinct_boards > boards / 2
      ? `on ${counted(boards, "board")} that it never saw`
      : `in ${counted(games, "further game")} on ${counted(distinct_boards, "distinct board")}`;
  const lead = `${where}, the tuned options have ${margin}${signed(elo, fixed)} Elo${interval} against those from before`;
  if (sentence.includes("could not be compared")) return `The tuning could not be checked: ${sentence}`;
  if (verdict === "stronger") return `The tuning gained: ${lead}.`;
  if (clearly_weaker) return `The tuning lost: ${lead}. Keep the old options.`;
  const isOneSided = elo_low !== null && elo_high !== null && elo_low * elo_high > 0;
  if (verdict === "inconclusive" && isOneSided)
    return `The check was too short for a verdict: ${lead}. More --check-boards, or a longer --for, would settle it.`;
  return `No gain was shown: ${lead}.${verdict === "inconclusive" ? " A longer check, by --check-boards, might tell." : ""}`;
}
