import { counted, fixed } from "../../base/figures.ts";
import { plainValue } from "../../players/strategy-options.ts";
import type { Duel, Point } from "../../statistics/tuning/duel.ts";
import { optionFinding } from "../../statistics/tuning/findings.ts";
import { Tuner } from "../../statistics/tuning/tuner.ts";
import type { Tuning, TuningManifest } from "./tuning-folder.ts";

type Value = number | string | boolean;

export interface TunedOption {
  name: string;
  before: Value;
  best: Value;
  /** The ends of the range that is about as good, or for a listed option all such values. */
  as_good: Value[];
  is_listed: boolean;
  matters: boolean;
}

/** What the duels of a tuning have shown. */
export interface TuningSummary {
  games: number;
  best: Record<string, Value>;
  options: TunedOption[];
  notes: string[];
}

/** A tuner that has been through a tuning's rounds, and the best point after each. */
export class TuningHistory {
  readonly tuner: Tuner;
  readonly path: { games: number; point: Point }[];
  private readonly gamesPerBoard: number;

  constructor({ parameters, rankBy, gamesPerBoard }: TuningManifest) {
    this.tuner = new Tuner(parameters, rankBy === "wins");
    this.gamesPerBoard = gamesPerBoard;
    this.path = [{ games: 0, point: this.tuner.best }];
  }

  get games(): number {
    return this.path[this.path.length - 1].games;
  }

  learn(round: Duel[]): void {
    if (round.length === 0) return;
    this.tuner.learn(round);
    this.path.push({
      games: round.reduce((sum, { boards }) => sum + boards * this.gamesPerBoard, this.games),
      point: this.tuner.best,
    });
  }

  static of({ manifest, duels }: Tuning): TuningHistory {
    const history = new TuningHistory(manifest);
    for (const index of new Set(duels.map(({ round }) => round)))
      history.learn(duels.filter(({ round }) => round === index));
    return history;
  }
}

function forfeitsNote({ manifest: { parameters }, duels }: Tuning, { fatal }: Tuner): string | undefined {
  const failing = duels.flatMap(({ points, forfeits }) => points.filter((_, side) => forfeits[side] > 0));
  if (failing.length === 0) return undefined;
  const zones = fatal.map(({ option, places }) => {
    const { name, values, positions, size } = parameters[option];
    if (!positions) return `${name} = ${values[places[0]]}`;
    return places.at(-1) === size - 1
      ? `${name} from ${values[places[0]]} up`
      : `${name} up to ${values[places.length - 1]}`;
  });
  const rest = failing.filter((point) => !fatal.some(({ option, places }) => places.includes(point[option])));
  const spans = parameters.flatMap(({ name, values, positions, size }, i) => {
    const places = [...new Set(rest.map((point) => point[i]))].sort((a, b) => a - b);
    const [low, high] = [places[0], places[places.length - 1]];
    if (!positions) return places.length < size ? `${name} = ${places.map((place) => values[place]).join(" or ")}` : [];
    return positions[high] - positions[low] < 0.8
      ? `${name} ${low === high ? `= ${values[low]}` : `from ${values[low]} to ${values[high]}`}`
      : [];
  });
  const where = [
    zones.length > 0 && `It always did with ${zones.join(", or with ")}, so the tuning kept away from there.`,
    rest.length > 0 &&
      `${zones.length > 0 ? `The other ${fixed(rest.length)}` : "They"} ${spans.length > 0 ? `had ${spans.slice(0, 5).join(" and ")}` : "lie all over the ranges"}.`,
  ];
  const first = duels.find(({ fault }) => fault)?.fault;
  return [
    `${counted(failing.length, "candidate")} forfeited games, and counted as bad (the first, ${first}).`,
    ...where,
  ]
    .filter(Boolean)
    .join(" ");
}

export function summaryOf(tuning: Tuning, { tuner, games }: TuningHistory): TuningSummary {
  const { parameters, best = tuner.best } = tuning.manifest;
  const notes: string[] = [];
  const options = parameters.map(({ name, values, positions, size, before }, i): TunedOption => {
    const { asGood, matters } = optionFinding(tuner, i, positions !== undefined, best);
    const valueAt = (place: number) => plainValue(values[place]) as Value;
    const position = positions?.[best[i]] ?? 0.5;
    if (matters && size > 2 && Math.min(position, 1 - position) <= 0.02) {
      notes.push(
        `The best ${name} lies at the ${position < 0.5 ? "low" : "high"} end of its range, so a better one may lie beyond; widen the range.`,
      );
    }
    const shown = positions ? [asGood[0] ?? best[i], asGood.at(-1) ?? best[i]] : asGood;
    return {
      name,
      before: plainValue(before) as Value,
      best: valueAt(best[i]),
      as_good: shown.map(valueAt),
      is_listed: !positions,
      matters,
    };
  });
  const forfeits = forfeitsNote(tuning, tuner);
  return {
    games,
    best: Object.fromEntries(options.map(({ name, best }) => [name, best])),
    options,
    notes: forfeits ? [...notes, forfeits] : notes,
  };
}
