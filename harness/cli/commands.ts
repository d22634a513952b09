import bench from "./bench.ts";
import bisect from "./bisect.ts";
import type { Command } from "./command.ts";
import compare from "./compare.ts";
import exportCommand from "./export.ts";
import hunt from "./hunt.ts";
import judge from "./judge.ts";
import league from "./league.ts";
import list from "./list.ts";
import newCommand from "./new.ts";
import play from "./play.ts";
import rate from "./rate.ts";
import replay from "./replay.ts";
import report from "./report.ts";
import run from "./run.ts";
import solve from "./solve.ts";
import tune from "./tune.ts";
import worker from "./worker.ts";

export const commands: Command[] = [
  run,
  compare,
  tune,
  league,
  hunt,
  bench,
  bisect,
  judge,
  solve,
  play,
  replay,
  report,
  exportCommand,
  rate,
  list,
  newCommand,
  worker,
];
