/** One line of the benchmark's table. */
export interface Figure {
  work: string;
  ours: string;
  baseline: string;
  result: string;
  target: string;
  holds: boolean;
}

export const round = (value: number) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 3 });

export function atLeast(work: string, ours: string, baseline: string, ratio: number, must: number): Figure {
  return { work, ours, baseline, result: `${round(ratio)}×`, target: `≥ ${round(must)}×`, holds: ratio >= must };
}

export function atMost(work: string, ours: string, baseline: string, ratio: number, must: number): Figure {
  return { work, ours, baseline, result: `${round(ratio)}×`, target: `≤ ${round(must)}×`, holds: ratio <= must };
}

/** A figure that is held against a fixed target, with no baseline. */
export function absolute(work: string, ours: string, target: string, holds: boolean): Figure {
  return { work, ours, baseline: "", result: "", target, holds };
}

export function memory(work: string, peakMb: number, limitMb: number): Figure {
  return absolute(work, `${Math.round(peakMb)} MB`, `< ${limitMb} MB`, peakMb < limitMb);
}

export function within(work: string, seconds: number, limit: number): Figure {
  return absolute(work, `${round(seconds)} s`, `< ${limit} s`, seconds < limit);
}

/** A figure that could not be measured counts as a miss. */
export function notMeasured(work: string, missing: string): Figure {
  return absolute(work, "not measured", `needs ${missing}`, false);
}

/** A figure that explains another, and has no target of its own. */
export const forRecord = (figure: Figure): Figure => ({ ...figure, target: "", holds: true });
