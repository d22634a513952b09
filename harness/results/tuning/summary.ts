import { counted, fixed } from "../../base/figures.ts";
import { plainValue } from "../../players/strategy-options.ts";
import type { Point } from "../../statistics/tuning/duel.ts";
import type { FatalPlaces } from "../../statistics/tuning/fatal-places.ts";
import { optionFinding } from "../../statistics/tuning/findings.ts";
import type { Tuner } from "../../statistics/tuning/tuner.ts";
import type { Parameter, Tuning } from "../../store/tuning-folder.ts";
import type { Note } from "../notes.ts";
import type { TuningHistory } from "./history.ts";

/** A best value within this share of the range from its end may have a better one beyond it. */
const NEAR_END = 0.02;
/** Forfeits that are spread over more than this share of a range do not point to a part of it. */
const WIDE_SPAN = 0.8;
const MAX_SPANS = 5;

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
  notes: Note[];
}

function zoneText(parameters: Parameter[], { option, places }: FatalPlaces): string {
  const { name, values, positions, size } = parameters[option];
  const last = places[places.length - 1];
  if (!positions) return `${name} = ${values[places[0]]}`;
  return last === size - 1 ? `${name} from ${values[places[0]]} up` : `${name} up to ${values[last]}`;
}

/** Describes the values that one option had in these candidates, unless they lie all over its range. */
function spanText({ name, values, positions, size }: Parameter, tried: number[]): string | undefined {
  const places = [...new Set(tried)].sort((a, b) => a - b);
  if (!positions)
    return places.length < size ? `${name} = ${places.map((place) => values[place]).join(" or ")}` : undefined;
  const low = places[0];
  const high = places[places.length - 1];
  if (positions[high] - positions[low] >= WIDE_SPAN) return undefined;
  return low === high ? `${name} = ${values[low]}` : `${name} from ${values[low]} to ${values[high]}`;
}

function forfeitsNotes({ manifest: { parameters }, duels }: Tuning, { fatal }: Tuner): Note[] {
  const failing = duels.flatMap(({ points, forfeits }) => points.filter((_, side) => forfeits[side] > 0));
  if (failing.length === 0) return [];
  const first = duels.find(({ fault }) => fault)?.fault;
  const sentences = [
    `${counted(failing.length, "candidate")} forfeited games, and counted as bad (the first, ${first}).`,
  ];
  if (fatal.length > 0) {
    const zones = fatal.map((zone) => zoneText(parameters, zone));
    sentences.push(`It always did with ${zones.join(", or with ")}, so the tuning kept away from there.`);
  }
  const rest = failing.filter((point) => !fatal.some(({ option, places }) => places.includes(point[option])));
  if (rest.length > 0) {
    const spans = parameters.flatMap((parameter, option) => {
      const tried = rest.map((point) => point[option]);
      return spanText(parameter, tried) ?? [];
    });
    const who = fatal.length > 0 ? `The other ${fixed(rest.length)}` : "They";
    const where = spans.length > 0 ? `had ${spans.slice(0, MAX_SPANS).join(" and ")}` : "lie all over the ranges";
    sentences.push(`${who} ${where}.`);
  }
  return [{ kind: "forfeits", text: sentences.join(" ") }];
}

function rangeEndNotes({ name, positions, size, open }: Parameter, best: number, matters: boolean): Note[] {
  if (!positions || !matters || size <= 2) return [];
  const [low, high] = [open?.[0] ?? 0, open?.at(-1) ?? size - 1];
  const slack = Math.floor(NEAR_END * (high - low));
  if (best > low + slack && best < high - slack) return [];
  const [end, way] = best - low < high - best ? ["low", "lower"] : ["high", "higher"];
  const advice = `If it can go ${way}, widen the range with --resume, --param and more --games`;
  const finer = best === low || best === high ? "" : "; if not, a narrower range has finer steps";
  return [{ kind: "range-end", text: `The best ${name} lies at the ${end} end of its range. ${advice}${finer}.` }];
}

function unchangedNotes(options: TunedOption[]): Note[] {
  if (options.some(({ before, best }) => before !== best)) return [];
  return [{ kind: "unchanged", text: "The options from before are the best that the tuning has found." }];
}

function tunedOption(
  { name, values, positions, before, isLeftOutBefore }: Parameter,
  option: number,
  tuner: Tuner,
  best: Point,
): TunedOption {
  const { asGood, matters } = optionFinding(tuner, option, positions !== undefined, best);
  const valueAt = (place: number) => plainValue(values[place]) as Value;
  // Between two values that were tried lie others, so the true best may be anywhere short of the first that is worse.
  function hasGap(place: number, next: number): boolean {
    if (!tuner.allowed(option).includes(next)) return false;
    const isWhole = !values[place].includes(".");
    return !isWhole || Math.abs(Number(values[next]) - Number(values[place])) !== 1;
  }
  const endAt = (place: number, way: number) => (hasGap(place, place + way) ? place + way : place);
  const shown = positions ? [endAt(asGood[0] ?? best[option], -1), endAt(asGood.at(-1) ?? best[option], 1)] : asGood;
  return {
    name,
    before: isLeftOutBefore ? "default" : (plainValue(before) as Value),
    best: valueAt(best[option]),
    as_good: shown.map(valueAt),
    is_listed: !positions,
    matters,
  };
}

export function summaryOf(tuning: Tuning, { tuner, games }: TuningHistory): TuningSummary {
  const { parameters, best = tuner.best } = tuning.manifest;
  const options = parameters.map((parameter, i) => tunedOption(parameter, i, tuner, best));
  return {
    games,
    best: Object.fromEntries(options.map((option) => [option.name, option.best])),
    options,
    notes: [
      ...unchangedNotes(options),
      ...parameters.flatMap((parameter, i) => rangeEndNotes(parameter, best[i], options[i].matters)),
      ...forfeitsNotes(tuning, tuner),
    ],
  };
}
