// A tuning goes on with a larger budget, and perhaps other ranges, from the duels that it has played.

import { InputError } from "../../games/input-error.ts";
import { fixed } from "../base/figures.ts";
import type { Point } from "../statistics/tuning/duel.ts";
import { fewestBoards } from "../statistics/tuning/rounds.ts";
import type { Parameter, Tuning } from "../store/tuning-folder.ts";
import { without } from "./input.ts";
import { joinedParameter, parseRanges } from "./parameters.ts";
import type { Budget } from "./requests/tune.ts";

/** Returns the stored --param texts, each replaced by the given one for the same option if there is one. */
export function replaceRanges(stored: string[], given: string[]): string[] {
  if (given.length === 0) return stored;
  const names = parseRanges(stored).map(({ name }) => name);
  const ranges = [...stored];
  for (const [i, { name }] of parseRanges(given).entries()) {
    if (!names.includes(name))
      throw new InputError(`--param ${name}: this tuning has only ${names.join(", ")}; start a new one`);
    ranges[names.indexOf(name)] = given[i];
  }
  return ranges;
}

export interface Extension {
  budget: Budget;
  ranges: string[];
  /** These are the options with the values of the new ranges. */
  parameters: Parameter[];
}

/** Changes the tuning in memory. The further games get a new set of rounds, numbered after the old ones. */
export function extendTuning({ manifest, duels }: Tuning, { budget, ranges, parameters }: Extension): void {
  const boards = duels.reduce((sum, duel) => sum + duel.boards, 0);
  const fewest = (boards + fewestBoards(parameters.length)) * manifest.gamesPerBoard;
  if (budget.kind !== "games" || budget.games < fewest) {
    const played = fixed(boards * manifest.gamesPerBoard);
    throw new InputError(`the tuning has played ${played} games; to go on, give a total of at least --games ${fewest}`);
  }

  const before = manifest.parameters;
  const joined = before.map((old, i) =>
    ranges[i] === manifest.request.params[i] ? old : joinedParameter(old, parameters[i]),
  );
  const moved = (point: Point) => point.map((place, i) => joined[i].values.indexOf(before[i].values[place]));
  for (const duel of duels) duel.points = [moved(duel.points[0]), moved(duel.points[1])];
  manifest.parameters = joined;
  manifest.earlier = { rounds: (duels.at(-1)?.round ?? -1) + 1, boards };
  manifest.request.params = ranges;
  manifest.request.settings = { ...without(manifest.request.settings, ["for"]), games: String(budget.games) };
  manifest.status = "running";
  manifest.best = undefined;
}
