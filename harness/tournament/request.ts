import { InputError } from "../../games/input-error.ts";
import { COMPARE_FLAGS, RUN_FLAGS, USUAL_BOARDS } from "../input/flags.ts";
import { flagOf, type Given, readSettings, textOf } from "../input/settings.ts";
import type { OpenGame } from "../plan/open-game.ts";
import type { Manifest, Schedule } from "../store/manifest.ts";
import { shellWord } from "../terminal/printable.ts";

export type Command = "run" | "compare";
export const FLAGS = { run: RUN_FLAGS, compare: COMPARE_FLAGS };

const USUAL_MAX_BOARDS = 100_000;
/** These decide where and how fast the work is done, never its results. The queue's address may hold a password. */
const INCIDENTAL = ["out", "force", "report", "resume", "workers", "queue"];

export function lastingSettings(given: Given): Record<string, string> {
  const entries = Object.entries(given).map(([name, value]) => [name, textOf(name, value)] as const);
  return Object.fromEntries(
    entries.filter(([name, text]) => text !== undefined && !INCIDENTAL.includes(name)),
  ) as Record<string, string>;
}

/** The command that asks for the same work again. */
export function commandLine(command: string, { entrants, settings }: Manifest["request"]): string {
  const flags = Object.entries(settings).flatMap(([name, text]) => {
    if (text === "true") return [flagOf(name)];
    return text === "false" || text.startsWith("-") ? [`${flagOf(name)}=${text}`] : [flagOf(name), text];
  });
  return ["turneu", command, ...entrants, ...flags].map(shellWord).join(" ");
}

export function countBoards(
  asked: number | "all" | undefined,
  game: OpenGame,
  inFile: number | undefined,
  usual = USUAL_BOARDS,
): number {
  if (typeof asked === "number") {
    if (asked > (inFile ?? asked))
      throw new InputError(`${asked} boards are asked for, but the boards file holds ${inFile}`);
    return asked;
  }
  const all = inFile ?? game.deckSize();
  if (asked === undefined) return inFile ?? Math.min(usual, all ?? usual);
  if (all === undefined)
    throw new InputError(`--boards all: these ${game.game.name} boards cannot be listed; give a number`);
  return all;
}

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

export function readSchedule(command: Command, given: Given, game: OpenGame, inFile: number | undefined): Schedule {
  if (command === "run") {
    const { format, boards } = readSettings(RUN_FLAGS, given);
    return { format, boards: countBoards(boards, game, inFile) };
  }
  const { boards, maxBoards: most } = readSettings(COMPARE_FLAGS, given);
  if (boards !== undefined && most !== undefined) throw new InputError("give --boards or --max-boards, not both");
  const maxBoards = most ?? (boards === undefined ? (inFile ?? USUAL_MAX_BOARDS) : countBoards(boards, game, inFile));
  return { format: "compare", boards: Math.min(maxBoards, inFile ?? maxBoards), test: readTest(given) };
}
