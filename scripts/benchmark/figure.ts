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

export function memory(work: string, peakMb: number, limitMb: number): Figure {
  return {
    work,
    ours: `${Math.round(peakMb)} MB`,
    baseline: "",
    result: "",
    target: `< ${limitMb} MB`,
    holds: peakMb < limitMb,
  };
}

export function within(work: string, seconds: number, limit: number): Figure {
  return {
    work,
    ours: `${round(seconds)} s`,
    baseline: "",
    result: "",
    target: `< ${limit} s`,
    holds: seconds < limit,
  };
}

/** A figure that explains another, and has no target of its own. */
export const forRecord = (figure: Figure): Figure => ({ ...figure, target: "", holds: true });
