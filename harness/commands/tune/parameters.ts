import { InputError, quoted, within } from "../../../games/input-error.ts";
import { realNumber } from "../../../games/options.ts";
import { fillCommand } from "../../base/fill-command.ts";
import type { Spec } from "../../session/spec.ts";
import { optionsText } from "../../session/spec.ts";
import type { Axis, Point } from "../../statistics/tuning/duel.ts";
import { peakOf } from "../../statistics/tuning/profile.ts";

const MAX_PARAMETERS = 50;
const MAX_LISTED = 20;
/** A range is tried at this many values at most. */
const GRID = 201;
const RANGE = /^(.+?)\.\.(.+?)(:log)?$/;

/** An option to tune. */
export interface Parameter extends Axis {
  name: string;
  /** As text, by place. */
  values: string[];
  isLog: boolean;
  /** What the bot had before; it may lie between two values, or outside them all. */
  before: string;
}

export interface Asked {
  name: string;
  range: string;
}

export function parseAsked(texts: string[]): Asked[] {
  if (texts.length === 0) throw new InputError("name an option to tune, such as --param depth=1..6");
  if (texts.length > MAX_PARAMETERS)
    throw new InputError(`there are ${texts.length} options to tune, and the limit is ${MAX_PARAMETERS}`);
  const asked = texts.map((text) => {
    const [, name, range] = /^\s*([\w-]+)=(.*)$/s.exec(text) ?? [];
    if (!name)
      throw new InputError(
        `--param ${quoted(text)} is not NAME=RANGE, such as depth=1..6, w=0.0..2.0 or style=bold,calm`,
      );
    return { name, range: range.trim() };
  });
  const twice = asked.find(({ name }, i) => asked.findIndex((other) => other.name === name) < i);
  if (twice) throw new InputError(`--param ${twice.name} is given twice`);
  return asked;
}

function listed({ name, range }: Asked, usual: string | undefined): Parameter {
  const values = [...new Set(range.split(",").map((value) => value.trim()))].filter(Boolean);
  if (values.length < 2)
    throw new InputError("it leaves no choice; give a range such as 1..6, or a list such as bold,calm");
  if (values.length > MAX_LISTED)
    throw new InputError(`it lists ${values.length} values, and the limit is ${MAX_LISTED}`);
  const before = usual ?? values[0];
  return {
    name,
    values,
    size: values.length,
    positions: undefined,
    isLog: false,
    before,
    start: Math.max(0, values.indexOf(before)),
  };
}

/** `usual` is the bot's own value, if it has one; otherwise it starts in the middle. */
export function parameterOf(asked: Asked, usual: string | undefined): Parameter {
  return within(`--param ${asked.name}=${asked.range}`, () => {
    const [, lowText, highText, log] = RANGE.exec(asked.range) ?? [];
    if (lowText === undefined) return listed(asked, usual);
    if (highText.includes(":"))
      throw new InputError("a tuning needs no step; leave it out, or list the values, as in 1,3,5");
    const [low, high] = [lowText, highText].map(realNumber(-1e15, 1e15));
    if (low >= high)
      throw new InputError(
        low === high ? "the range has a single value" : "the range is empty: put the smaller end first",
      );
    if (log && low <= 0) throw new InputError("a log scale needs a range above 0");
    const isWhole = !/\./.test(lowText + highText) && [low, high, Number(usual) || 0].every(Number.isInteger);
    const [scale, unscale] = log ? [Math.log, Math.exp] : [Number, Number];
    const positionOf = (value: number) => (scale(value) - scale(low)) / (scale(high) - scale(low));
    const valueAt = (position: number) => unscale(scale(low) + position * (scale(high) - scale(low)));
    const tidy = (value: number, place: number) => {
      const spacing = Math.abs(valueAt((place + 1) / (GRID - 1)) - value);
      return isWhole
        ? Math.round(value)
        : Number(value.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(spacing) - 1e-9), 0), 100)));
    };
    const inner = Array.from({ length: GRID }, (_, place) => tidy(valueAt(place / (GRID - 1)), place) + 0);
    const numbers = [...new Set([low, ...inner.filter((value) => value > low && value < high), high])];
    const positions = numbers.map(positionOf);
    const wanted = Number.isFinite(positionOf(Number(usual))) ? positionOf(Number(usual)) : 0.5;
    const start = peakOf([...numbers.keys()], (place) => -Math.abs(positions[place] - wanted));
    return {
      name: asked.name,
      values: numbers.map(String),
      size: numbers.length,
      positions,
      isLog: Boolean(log),
      before: usual ?? String(numbers[start]),
      start,
    };
  });
}

export const optionsAt = (parameters: Parameter[], point: Point): Record<string, string> =>
  Object.fromEntries(parameters.map(({ name, values }, i) => [name, values[point[i]]]));

export const optionsBefore = (parameters: Parameter[]): Record<string, string> =>
  Object.fromEntries(parameters.map(({ name, before }) => [name, before]));

/** The spec that enters the bot with these options. */
export function specWith({ kind, text, target, options }: Spec, chosen: Record<string, string>): string {
  return kind === "program" ? fillCommand(text, chosen) : target + optionsText({ ...options, ...chosen });
}
