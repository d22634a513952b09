import type { RankBy } from "../../../games/game.ts";
import { InputError } from "../../../games/input-error.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import type { OpenGame } from "../../core/open-game.ts";
import { countBoards } from "../../session/choose-boards.ts";
import { COMPARE_FLAGS, RUN_FLAGS } from "../../session/command-flags.ts";
import type { Schedule } from "../../store/manifest.ts";

export type Command = "run" | "compare";
export const FLAGS = { run: RUN_FLAGS, compare: COMPARE_FLAGS };

const USUAL_MAX_BOARDS = 100_000;

function readTest(given: Given): Schedule["test"] {
  const { alpha, beta, require, ...bounds } = readSettings(COMPARE_FLAGS, given);
  const [usual0, usual1] = require === "not-weaker" ? [-10, 0] : [0, 10];
  const { elo0 = usual0, elo1 = usual1 } = bounds;
  if (elo0 >= elo1) throw new InputError(`--elo0 (${elo0}) must be less than --elo1 (${elo1})`);
  if (alpha + beta >= 1) throw new InputError("--alpha and --beta must add up to less than 1");
  if (require === "stronger" && elo0 < 0) {
    throw new InputError(
      "--require stronger needs an --elo0 of 0 or more; for a negative one, use --require not-weaker",
    );
  }
  return { elo0, elo1, alpha, beta, require };
}

export function readRankBy(given: Given, { name, measure, solve, options }: OpenGame): RankBy {
  const { rankBy = measure.rankBy ?? "wins" } = readSettings({ rankBy: RUN_FLAGS.rankBy }, given);
  if (rankBy === "regret" && !solve)
    throw new InputError(
      `--rank-by regret needs a solver, and ${name} has none${"regret" in options ? " without --regret" : ""}; try margin`,
    );
  return rankBy;
}

export function readSchedule(command: Command, given: Given, game: OpenGame, inFile: number | undefined): Schedule {
  const rankBy = readRankBy(given, game);
  if (command === "run") {
    const { format, boards } = readSettings(RUN_FLAGS, given);
    return { format, rankBy, boards: countBoards(boards, game, inFile) };
  }
  const { boards, maxBoards: most } = readSettings(COMPARE_FLAGS, given);
  if (boards !== undefined && most !== undefined) throw new InputError("give --boards or --max-boards, not both");
  const maxBoards = most ?? (boards === undefined ? (inFile ?? USUAL_MAX_BOARDS) : countBoards(boards, game, inFile));
  return { format: "compare", rankBy, boards: Math.min(maxBoards, inFile ?? maxBoards), test: readTest(given) };
}
