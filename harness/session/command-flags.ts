// The flags of each command.

import { POSITION_FLAG } from "../../games/any/complete.ts";
import { RANK_BY } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError } from "../../games/input-error.ts";
import { aSwitch, type Options, oneOf, realNumber, someText, wholeNumber } from "../../games/options.ts";
import { duration, memorySize } from "../base/units.ts";
import {
  ACCEPT_FLAG,
  BOARDS_FILE_FLAG,
  BOARDS_FLAG,
  boardCount,
  CSV_FLAGS,
  ENCODING_FLAG,
  ENTRANT_FLAGS,
  GAME_FLAGS,
  KEEP_GOING_FLAG,
  LIMIT_FLAGS,
  MAX_BOARDS,
  OUT_FLAGS,
  QUEUE_FLAG,
  RULES_GAME_FLAGS,
  RUN_LIMIT_FLAGS,
  WORKERS_FLAG,
} from "./flags.ts";

/** These decide what is played, and how it is ranked. */
const CONTEST_FLAGS = {
  rankBy: {
    describe: "What counts: wins, margin, score, relative or regret; by default what suits the game",
    parse: oneOf(...RANK_BY),
  },
  ...GAME_FLAGS,
  ...BOARDS_FILE_FLAG,
} satisfies Options;

const PLAYING_FLAGS = {
  ...CONTEST_FLAGS,
  ...WORKERS_FLAG,
  ...OUT_FLAGS,
  resume: { describe: "Continue the run in this folder", parse: someText },
  ...ACCEPT_FLAG,
  ...ENTRANT_FLAGS,
  ...LIMIT_FLAGS,
  gameTime: RUN_LIMIT_FLAGS.gameTime,
  ...CSV_FLAGS,
  ...QUEUE_FLAG,
} satisfies Options;

export const RUN_FLAGS = {
  ...BOARDS_FLAG,
  format: {
    describe: "round-robin, gauntlet (the first entrant against each other) or knockout",
    default: "round-robin",
    parse: oneOf("round-robin", "gauntlet", "knockout"),
  },
  ...PLAYING_FLAGS,
  ...KEEP_GOING_FLAG,
  ...RUN_LIMIT_FLAGS,
} satisfies Options;

export const USUAL_TUNING_GAMES = 20_000;

const list = (describe: string) => ({ describe, kind: "list", parse: someText }) as const;

export const TUNE_FLAGS = {
  param: list(
    "An option and its values: depth=1..6, w=0.0..2.0, rate=0.001..1.0:log or style=bold,calm. Repeat it for each",
  ),
  games: { describe: `How many games to tune on; by default ${USUAL_TUNING_GAMES}`, parse: wholeNumber(1, MAX_BOARDS) },
  for: { describe: "How long to tune and check instead, such as 10m", parse: duration },
  against: list("Play this entrant instead of other candidates; may be repeated"),
  from: list("An option's value before the tuning, as w=0.5; by default the bot's own, or the middle"),
  checkBoards: {
    describe: "Most boards for the final check; by default a quarter as many as the games, and at least 300 to 500",
    parse: boardCount,
  },
  ...PLAYING_FLAGS,
  resume: { describe: "Continue the tuning in this folder", parse: someText },
} satisfies Options;

/** The first `add` settles those of these that concern the games. */
export const LEAGUE_ADD_FLAGS = {
  note: { describe: "add: a note to keep with the version", parse: someText },
  with: list("add: another file or folder that the bot needs; may be repeated"),
  ...CONTEST_FLAGS,
  ...ENTRANT_FLAGS,
  ...LIMIT_FLAGS,
  ...KEEP_GOING_FLAG,
  ...RUN_LIMIT_FLAGS,
  ...CSV_FLAGS,
} satisfies Options;

export const LEAGUE_PLAY_FLAGS = {
  games: {
    describe: "play: this many more games; by default until the top is settled",
    parse: wholeNumber(1, MAX_BOARDS),
  },
  for: { describe: "play: for this long, such as 10m", parse: duration },
  maxTimeouts: RUN_LIMIT_FLAGS.maxTimeouts,
  ...ACCEPT_FLAG,
  ...WORKERS_FLAG,
  ...QUEUE_FLAG,
} satisfies Options;

export const LEAGUE_SHOW_FLAGS = {
  anchor: { describe: "show: the version whose rating is 0", parse: someText },
  where: { describe: 'show: rate only on boards with these traits, such as "n>=50,k<3"', parse: someText },
} satisfies Options;

export const HUNT_FLAGS = {
  ...RULES_GAME_FLAGS,
  against: { describe: "Find a board on which the bot and this one choose differently", parse: someText },
  boards: { describe: "Give up after this many boards", default: "10000", parse: boardCount },
  timeLimit: { describe: "Time for the search, and again for shrinking", default: "30s", parse: duration },
  board: { describe: "Play only this board, given as JSON", parse: someText },
  ...WORKERS_FLAG,
  ...ENTRANT_FLAGS,
  ...LIMIT_FLAGS,
} satisfies Options;

export const JUDGE_FLAGS = {
  opponent: {
    describe: "optimal, or random as in the demonstration",
    default: "optimal",
    parse: oneOf("optimal", "random"),
  },
  seed: { ...GAME_FLAGS.seed, describe: "Another seed gives other tests of the same kinds" },
  ...BOARDS_FILE_FLAG,
  timeLimit: { describe: "Time for one test", default: "2s", parse: duration },
  startUpTime: LIMIT_FLAGS.startUpTime,
  memory: { describe: "Memory for one test", default: "256MB", parse: memorySize },
  ...WORKERS_FLAG,
  out: {
    describe: "The folder for judge.csv; by default a new one under results/, if there are several sources",
    parse: someText,
  },
  feedback: { describe: "Write a page for each submission into this folder", parse: someText },
  force: OUT_FLAGS.force,
  ...ENTRANT_FLAGS,
  ...CSV_FLAGS,
} satisfies Options;

/** This is for a command that never draws a seed. */
const FIXED_SEED_FLAG = {
  seed: { ...GAME_FLAGS.seed, describe: "Decides the boards and the random numbers" },
} satisfies Options;

/** These say how a bot is judged against an earlier version. */
const GATE_FLAGS = {
  ...RULES_GAME_FLAGS,
  ...FIXED_SEED_FLAG,
  boards: { ...BOARDS_FLAG.boards, describe: "How many boards; by default 50, or all of a file" },
  ...BOARDS_FILE_FLAG,
  check: { describe: "Check only speed, or only strength", parse: oneOf("speed", "strength") },
  threshold: {
    describe: "The slowdown that counts as a regression, in percent",
    default: "10%",
    parse(text) {
      const percent = realNumber(0, 10_000)(text.replace(/%\s*$/, ""));
      if (percent > 0 && percent < 1 && !text.includes("%")) {
        throw new InputError(`${text} could be ${text}% or ${Number((100 * percent).toFixed(6))}%; add the % sign`);
      }
      return percent / 100;
    },
  },
  workers: { ...WORKERS_FLAG.workers, describe: "Threads for the match against the old code; timing uses one" },
  timeLimit: {
    describe: "Time for one verdict on speed; a noisy timing gets up to ten times that",
    default: "8s",
    parse: duration,
  },
  strengthTime: {
    describe: "Time for the match against the old code, which fails if still open",
    default: "5min",
    parse: duration,
  },
  ...ENTRANT_FLAGS,
  ...LIMIT_FLAGS,
} satisfies Options;

export const BENCH_FLAGS = {
  save: { describe: "Store a baseline, with a copy of the code, in this folder", parse: someText },
  against: {
    describe: "Exit with 1 if slower or weaker than at git:REVISION, or than the baseline in this folder",
    parse: someText,
  },
  ...GATE_FLAGS,
  ...OUT_FLAGS,
  ...CSV_FLAGS,
} satisfies Options;

export const BISECT_FLAGS = {
  good: { describe: "A revision at which the bot was fine", parse: someText },
  bad: { describe: "A later revision at which it is slower or weaker", default: "HEAD", parse: someText },
  ...GATE_FLAGS,
} satisfies Options;

/** These give one board on the command line. */
export const BOARD_FLAGS: Options = Object.fromEntries(
  [...GAMES.flatMap(({ boardFlag }) => boardFlag ?? []), POSITION_FLAG].map(({ name, describe }) => [
    name,
    { describe, parse: someText },
  ]),
);

export const SOLVE_FLAGS = {
  ...RULES_GAME_FLAGS,
  ...FIXED_SEED_FLAG,
  ...BOARD_FLAGS,
  ...BOARDS_FILE_FLAG,
} satisfies Options;

export const PLAY_FLAGS = {
  ...RULES_GAME_FLAGS,
  seed: { describe: "Decides the board; by default a new one each time", parse: GAME_FLAGS.seed.parse },
  ...BOARD_FLAGS,
  second: aSwitch("Take the second seat"),
  computerGuesses: aSwitch("Code-breaking: you hold the secret and answer"),
  ...ENTRANT_FLAGS,
  ...LIMIT_FLAGS,
} satisfies Options;

function errorRate(text: string): number {
  const rate = realNumber(-1e9, 1e9)(text);
  if (rate <= 0 || rate >= 1) throw new InputError(`${text} is not between 0 and 1`);
  return rate;
}

export const COMPARE_FLAGS = {
  against: list("Have A and B each play this opponent, instead of each other; may be repeated"),
  elo0: { describe: "The lead in Elo that counts as none: 0, or -10 for not-weaker", parse: realNumber(-1000, 1000) },
  elo1: { describe: "The lead in Elo worth finding: 10, or 0 for not-weaker", parse: realNumber(-1000, 1000) },
  alpha: { describe: "Risk of accepting elo1 when elo0 is true", default: "0.05", parse: errorRate },
  beta: { describe: "Risk of accepting elo0 when elo1 is true", default: "0.05", parse: errorRate },
  maxBoards: { describe: "Give up after this many boards: 100000, or all of a file or a deck", parse: boardCount },
  boards: { describe: "The same as --max-boards", parse: BOARDS_FLAG.boards.parse },
  require: {
    describe: "Exit with 1 unless this is shown: stronger or not-weaker",
    parse: oneOf("stronger", "not-weaker"),
  },
  ...PLAYING_FLAGS,
  ...KEEP_GOING_FLAG,
  ...RUN_LIMIT_FLAGS,
} satisfies Options;

export const EXPORT_FLAGS = {
  format: {
    describe:
      "parquet or csv (any table), moves (CSV, a row per move), jsonl (a line per game) or markdown (the leaderboard); by default moves, or csv with --table",
    parse: oneOf("moves", "jsonl", "markdown", "csv", "parquet"),
  },
  table: {
    describe: "games (the default), moves, boards, leaderboard or pairings",
    parse: oneOf("games", "moves", "boards", "leaderboard", "pairings"),
  },
  out: { describe: "Write to this file instead of standard output", parse: someText },
  force: { ...OUT_FLAGS.force, describe: "Replace that file if it exists" },
} satisfies Options;

/** These name the columns of a CSV file, and the spellings of its results, where they are not the usual ones. */
export const LAYOUT_FLAGS = {
  first: { describe: "CSV: the column of the player who moves first", parse: someText },
  second: { describe: "CSV: the column of the other player", parse: someText },
  result: { describe: "CSV: the column of the result", parse: someText },
  firstScore: { describe: "CSV: the column of the first player's score", parse: someText },
  secondScore: { describe: "CSV: the column of the other player's score", parse: someText },
  best: {
    describe: "CSV: whether the highest or the lowest score wins",
    default: "highest",
    parse: oneOf("highest", "lowest"),
  },
  win: { describe: "CSV: what the result says where the first player won", parse: someText },
  draw: { describe: "CSV: what it says for a draw", parse: (text) => text },
  loss: { describe: "CSV: what it says where the first player lost", parse: someText },
  board: { describe: "The column or PGN tag that names a game's board or opening, or none", parse: someText },
} satisfies Options;

export const RATE_FLAGS = {
  anchor: { describe: "The player whose rating is 0, or as NAME=2800 another figure", parse: someText },
  rename: {
    describe: "OLD=NEW gives a player another name, and SOURCE:OLD=NEW in one source only; may be repeated",
    kind: "list",
    parse: someText,
  },
  poolAnyway: aSwitch("Pool runs of different games, or a label whose code differs between runs"),
  ignoreSeats: aSwitch("Fit no advantage of moving first"),
  ...LAYOUT_FLAGS,
  ...ENCODING_FLAG,
  ...OUT_FLAGS,
  ...CSV_FLAGS,
} satisfies Options;
