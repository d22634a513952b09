// Turns the ranges of --param into the values that a tuning tries.

import { InputError, quoted, within } from "../../games/input-error.ts";
import { realNumber } from "../../games/options.ts";
import type { Point } from "../statistics/tuning/duel.ts";
import { peakOf } from "../statistics/tuning/places.ts";
import type { Parameter } from "../store/tuning-folder.ts";

const MAX_PARAMETERS = 50;
const MAX_LISTED = 20;
/** A range is tried at this many values at most. */
const GRID = 201;
const RANGE = /^(.+?)\.\.(.+?)(:log)?$/;

/** One --param, whose range is yet to be read. */
export interface AskedRange {
  name: string;
  range: string;
}

export function parseRanges(texts: string[]): AskedRange[] {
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

function listed({ name, range }: AskedRange, usual: string | undefined): Parameter {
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

/** A range of numbers, in which a position runs from 0 at its low end to 1 at its high end. */
class Scale {
  readonly low: number;
  readonly high: number;
  readonly isLog: boolean;

  constructor(low: number, high: number, isLog: boolean) {
    if (low === high) throw new InputError("the range has a single value");
    if (low > high) throw new InputError("the range is empty: put the smaller end first");
    if (isLog && low <= 0) throw new InputError("a log scale needs a range above 0");
    this.low = low;
    this.high = high;
    this.isLog = isLog;
  }

  private scaled(value: number): number {
    return this.isLog ? Math.log(value) : value;
  }

  positionOf(value: number): number {
    return (this.scaled(value) - this.scaled(this.low)) / (this.scaled(this.high) - this.scaled(this.low));
  }

  private valueAt(position: number): number {
    const scaled = this.scaled(this.low) + position * (this.scaled(this.high) - this.scaled(this.low));
    return this.isLog ? Math.exp(scaled) : scaled;
  }

  /** Returns evenly spaced values, each with no more decimals than it takes to tell it from the next. */
  grid(isWhole: boolean): number[] {
    const inner = Array.from({ length: GRID }, (_, place) => {
      const value = this.valueAt(place / (GRID - 1));
      const spacing = Math.abs(this.valueAt((place + 1) / (GRID - 1)) - value);
      const decimals = Math.min(Math.max(Math.ceil(-Math.log10(spacing) - 1e-9), 0), 100);
      // Adding 0 turns a negative zero into a plain one.
      return (isWhole ? Math.round(value) : Number(value.toFixed(decimals))) + 0;
    });
    return [...new Set([this.low, ...inner.filter((value) => value > this.low && value < this.high), this.high])];
  }
}

/** `usual` is the bot's own value, if it has one. Otherwise the option starts in the middle of its range. */
export function parameterOf(asked: AskedRange, usual: string | undefined): Parameter {
  return within(`--param ${asked.name}=${asked.range}`, () => {
    const [, lowText, highText, log] = RANGE.exec(asked.range) ?? [];
    if (lowText === undefined) return listed(asked, usual);
    if (highText.includes(":"))
      throw new InputError("a tuning needs no step; leave it out, or list the values, as in 1,3,5");
    const [low, high] = [lowText, highText].map(realNumber(-1e15, 1e15));
    const scale = new Scale(low, high, log !== undefined);
    const isWhole = !/\./.test(lowText + highText) && [low, high, Number(usual) || 0].every(Number.isInteger);
    const numbers = scale.grid(isWhole);
    const positions = numbers.map((value) => scale.positionOf(value));
    const usualPosition = scale.positionOf(Number(usual));
    const wanted = Number.isFinite(usualPosition) ? usualPosition : 0.5;
    const start = peakOf([...numbers.keys()], (place) => -Math.abs(positions[place] - wanted));
    return {
      name: asked.name,
      values: numbers.map(String),
      size: numbers.length,
      positions,
      isLog: scale.isLog,
      before: usual ?? String(numbers[start]),
      start,
    };
  });
}

/**
 * After a change of range, an old value still informs the model if it lies outside the new range by at most this share
 * of its width.
 */
const MARGIN = 0.25;

/**
 * Gives an option a new range. It keeps its old values too, since duels refer to them, and those that are far from the
 * new range get positions beyond 0 and 1.
 */
export function joinedParameter(old: Parameter, fresh: Parameter): Parameter {
  if ((old.positions === undefined) !== (fresh.positions === undefined)) {
    throw new InputError(`--param ${old.name} cannot change between a range and a list; start a new tuning`);
  }
  const values = [...new Set([...old.values, ...fresh.values])];
  let positions: number[] | undefined;
  let isOpen = (value: string) => fresh.values.includes(value);
  if (fresh.positions) {
    const numbers = values.sort((a, b) => Number(a) - Number(b)).map(Number);
    const scale = new Scale(Number(fresh.values[0]), Number(fresh.values.at(-1)), fresh.isLog);
    const raw = numbers.map((value) => (fresh.isLog && value <= 0 ? -1 : scale.positionOf(value)));
    // The scale is stretched so that 0 and 1 take in the old values that are near the new range.
    const near = raw.filter((position) => position >= -MARGIN && position <= 1 + MARGIN);
    const [low, high] = [near[0], near[near.length - 1]];
    positions = raw.map((position) => Math.max(-1, Math.min(2, (position - low) / (high - low))));
    isOpen = (value) => Number(value) >= Number(fresh.values[0]) && Number(value) <= Number(fresh.values.at(-1));
  }
  const start = values.includes(old.before) ? old.before : old.values[old.start];
  return {
    ...old,
    values,
    size: values.length,
    positions,
    isLog: fresh.isLog && Number(values[0]) > 0,
    open: [...values.keys()].filter((place) => isOpen(values[place])),
    start: values.indexOf(start),
  };
}

export const optionsAt = (parameters: Parameter[], point: Point): Record<string, string> =>
  Object.fromEntries(parameters.map(({ name, values }, i) => [name, values[point[i]]]));

export const optionsBefore = (parameters: Parameter[]): Record<string, string> =>
  Object.fromEntries(
    parameters.filter(({ isLeftOutBefore }) => !isLeftOutBefore).map(({ name, before }) => [name, before]),
  );
