// The groups of flags that commands share.

import { availableParallelism } from "node:os";
import { MAX_PLAYERS } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, quoted } from "../../games/input-error.ts";
import { aSwitch, type Options, oneOf, someText, wholeNumber } from "../../games/options.ts";
import { encodingName } from "../base/text-file.ts";
import { duration, memorySize, timeBank } from "../base/units.ts";
import { parseSeed } from "../core/seeds.ts";

export const MAX_BOARDS = 1_000_000_000;
const MAX_WORKERS = 256;
export const USUAL_BOARDS = 1000;

export const boardCount = wholeNumber(1, MAX_BOARDS);

function delimiter(text: string): string {
  const chosen = { tab: "\t", "\\t": "\t", comma: ",", semicolon: ";" }[text.toLowerCase()] ?? text;
  if (![",", ";", "\t", "|"].includes(chosen)) throw new InputError(`${quoted(text)} is not one of , ; | tab`);
  return chosen;
}

function decimalMark(text: string): "." | "," {
  return { point: ".", comma: ",", ".": ".", ",": "," }[oneOf(".", ",", "point", "comma")(text)] as "." | ",";
}

const switchWithoutDefault = (describe: string) => ({ describe, kind: "switch", parse: aSwitch("").parse }) as const;

const GAME_NAMES = GAMES.map(({ name }) => name).join(", ");

export const GAME_FLAGS = {
  game: {
    describe: `${GAME_NAMES}, a file such as ./nim.ts, or a referee program as "cmd:COMMAND"`,
    default: GAMES[0].name,
    parse: someText,
  },
  seed: {
    describe:
      "Decides the boards and the random numbers; by default a new one where your bots could guess secrets from it",
    default: "1",
    parse: parseSeed,
  },
  players: { describe: "Players in a game, where it allows a choice", parse: wholeNumber(1, MAX_PLAYERS) },
} satisfies Options;

/** These replace GAME_FLAGS in a command that needs to see the moves, and so takes no referee program. */
export const RULES_GAME_FLAGS = {
  ...GAME_FLAGS,
  game: { ...GAME_FLAGS.game, describe: `${GAME_NAMES}, or a file such as ./nim.ts` },
} satisfies Options;

export const BOARDS_FILE_FLAG = {
  boardsFile: { describe: "Take the boards from this file, or from standard input for -", parse: someText },
} satisfies Options;

export const BOARDS_FLAG = {
  boards: {
    describe: `How many boards, or "all"; by default ${USUAL_BOARDS}, or all if there are fewer or they come from a file`,
    parse: (text) => (text.trim().toLowerCase() === "all" ? "all" : boardCount(text)),
  },
} satisfies Options;

/** These say how the entrants are built and started. */
export const ENTRANT_FLAGS = {
  build: { describe: "Run this shell command first, to build the bots", parse: someText },
  sandbox: switchWithoutDefault("Confine the bots: no network, and none of your files. A folder turns this on"),
} satisfies Options;

export const KEEP_GOING_FLAG = {
  keepGoing: switchWithoutDefault("Play on without bots that cannot start or keep timing out. A folder turns this on"),
} satisfies Options;

export const LIMIT_FLAGS = {
  moveTime: { describe: "Time for one move; with --time, only if you give it", default: "5s", parse: duration },
  time: { describe: "Each bot's time for a whole game, with an increment for each move: 10s+100ms", parse: timeBank },
  setupTime: { describe: "Time for a game's set-up; by default --move-time", parse: duration },
  startUpTime: {
    describe: "Time for a bot to load or start; by default 10s, or --move-time if that is longer",
    parse: duration,
  },
  memory: { describe: "Memory for each child process, such as 256MB", parse: memorySize },
  isolate: aSwitch("Run modules in child processes"),
} satisfies Options;

/** Only the commands that play many games have these limits. */
export const RUN_LIMIT_FLAGS = {
  gameTime: { describe: "Time for a referee program to play one game; by default 10min", parse: duration },
  maxTimeouts: {
    describe: "Stop when a bot times out in this many games in a row; 0 never stops",
    default: "10",
    parse: wholeNumber(0, MAX_BOARDS),
  },
} satisfies Options;

export const ACCEPT_FLAG = {
  acceptChanges: aSwitch("Go on with a repaired referee, or although stored games now play differently"),
} satisfies Options;

export const ENCODING_FLAG = {
  encoding: { describe: "The encoding of text files that are not UTF-8, such as windows-1251", parse: encodingName },
} satisfies Options;

export const WORKERS_FLAG = {
  workers: {
    describe: "Threads that play games",
    default: String(Math.min(availableParallelism(), MAX_WORKERS)),
    parse: wholeNumber(1, MAX_WORKERS),
  },
} satisfies Options;

export const QUEUE_FLAG = {
  queue: { describe: "Share the work through Redis: redis://HOST:PORT (also TURNEU_QUEUE)", parse: someText },
} satisfies Options;

export const CSV_FLAGS = {
  csvDelimiter: { describe: "Between the cells of CSV files: , ; | or tab", default: ",", parse: delimiter },
  csvDecimal: {
    describe: "The decimal mark: . or , (which makes the delimiter ; unless you name another)",
    default: ".",
    parse: decimalMark,
  },
  csvBom: aSwitch("Begin CSV files with a byte order mark, for Excel"),
} satisfies Options;

export const OUT_FLAGS = {
  out: { describe: "The folder to write; by default a new one under results/", parse: someText },
  force: aSwitch("Replace what the folder holds already"),
  report: aSwitch("Also write report.html"),
} satisfies Options;

/** A session reads these itself. A command that does not have one of them gets its default. */
export const SESSION_FLAGS = {
  ...GAME_FLAGS,
  ...ENCODING_FLAG,
  ...BOARDS_FILE_FLAG,
  ...WORKERS_FLAG,
  ...QUEUE_FLAG,
  ...ENTRANT_FLAGS,
  ...KEEP_GOING_FLAG,
};
