// `npm run benchmark [-- PART...]` measures the speed and memory figures of docs/performance.md. It exits with 1 if a
// figure misses its target or cannot be measured.

import { machineText, thisMachine } from "../../harness/base/version.ts";
import { gridOf, terminalGrid } from "../../harness/present/grid.ts";
import { parquet, rating } from "./analysis.ts";
import { luck, playouts, search } from "./any-game.ts";
import { chess } from "./chess.ts";
import { codes, optima } from "./codes.ts";
import type { Figure } from "./figure.ts";
import { generalPath } from "./general-path.ts";
import { leagueSchedule, leagueSpeed } from "./league.ts";
import { limits } from "./limits.ts";
import { library, ownGame } from "./own-game.ts";
import { grading, programs, submissions } from "./programs.ts";
import queue from "./queue.ts";
import { referee } from "./referee.ts";
import solver from "./solver.ts";
import { exporting, guards, scale, startUp, throughput } from "./tournament.ts";
import { idleTuning, tuning, tuningSpeed } from "./tuning.ts";

const PARTS: Record<string, () => Promise<Figure[]>> = {
  solver,
  throughput,
  "start-up": startUp,
  "own-game": ownGame,
  "general-path": generalPath,
  chess,
  playouts,
  luck,
  search,
  library,
  export: exporting,
  parquet,
  rating,
  guards,
  scale,
  limits,
  programs,
  referee,
  grading,
  submissions,
  codes,
  optima,
  tuning,
  "idle-tuning": idleTuning,
  "tuning-speed": tuningSpeed,
  "league-schedule": leagueSchedule,
  "league-speed": leagueSpeed,
  queue,
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}"; there are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const figures: Figure[] = [];
for (const name of asked) {
  console.error(`Measuring ${name}...`);
  figures.push(...(await PARTS[name]()));
}
const table = gridOf(figures, [
  { title: "work", text: true, cell: ({ work }) => work },
  ...(["ours", "baseline", "result", "target"] as const).map((title) => ({
    title,
    cell: (figure: Figure) => figure[title],
  })),
  { title: "met", text: true, cell: ({ holds, target }) => (target === "" ? "" : holds ? "yes" : "NO") },
]);
console.log(`${machineText(thisMachine())}\n\n${terminalGrid(table)}`);
process.exit(figures.every(({ holds }) => holds) ? 0 : 1);
