// The files that turneu writes. docs/files.md describes each.

export const RUN_FILE = "run.json";
export const LEAGUE_FILE = "league.json";
export const TUNING_FILE = "tuning.json";
export const BASELINE_FILE = "baseline.json";
export const BENCH_FILE = "bench.json";

export const CHECKPOINT_FILE = "checkpoint.json";
export const DUELS_FILE = "duels.jsonl";
export const CANDIDATES_FILE = "candidates.csv";
export const OUTPUT_FILE = "output.log";
export const REPORT_FILE = "report.html";

/** This folder holds the code, word lists and boards that the results need. */
export const INPUTS_FOLDER = "inputs";
/** This folder holds the logs of a referee program's games. */
export const LOGS_FOLDER = "logs";
/** A tuning keeps its check in this folder, as a run. */
export const CHECK_FOLDER = "check";

/** These files grow as the games are played. The last is made only once a game is too long for its row. */
export const STREAMS = ["games.csv", "boards.csv", "faults.csv", "more-moves.csv"] as const;
export type Stream = (typeof STREAMS)[number];

/** Every file that a command may replace. Nothing else in a folder is ever touched. */
export const REPLACEABLE_FILES = [
  RUN_FILE,
  TUNING_FILE,
  DUELS_FILE,
  CANDIDATES_FILE,
  BASELINE_FILE,
  BENCH_FILE,
  CHECKPOINT_FILE,
  ...STREAMS,
  REPORT_FILE,
  OUTPUT_FILE,
  ...["leaderboard", "pairings", "breakdown", "bracket", "bench", "judge"].map((name) => `${name}.csv`),
];
