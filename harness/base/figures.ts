type Figure = number | null | undefined;

const NONE = "-";
const isFigure = (value: Figure): value is number => typeof value === "number";

export function fixed(value: Figure, decimals = 0): string {
  if (!isFigure(value)) return NONE;
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split(".");
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

function decimalsFor(size: number): number {
  if (size >= 100) return 0;
  return size >= 10 ? 1 : 2;
}

/** Writes a number with decimals only where it is small. */
export function amount(value: Figure): string {
  if (!isFigure(value) || Number.isInteger(value)) return fixed(value);
  const size = Math.abs(value);
  return fixed(value, size < 0.1 ? 3 : decimalsFor(size));
}

export function signed(value: Figure, format: (value: Figure) => string = amount): string {
  return (isFigure(value) && value > 0 && /[1-9]/.test(format(value)) ? "+" : "") + format(value);
}

/** Half the width of an interval. */
export function plusMinus(low: Figure, high: Figure, format: (value: Figure) => string = amount): string {
  return isFigure(low) && isFigure(high) ? `±${format((high - low) / 2)}` : "";
}

/** Never rounds up to 100% or down to 0%, which would claim too much. */
export function percent(share: Figure): string {
  if (!isFigure(share)) return NONE;
  return `${(100 * (share > 0 && share < 1 ? Math.min(Math.max(share, 0.001), 0.999) : share)).toFixed(1)}%`;
}

export function microseconds(us: Figure): string {
  if (!isFigure(us)) return NONE;
  const inUnit = (value: number, unit: string) => `${fixed(value, decimalsFor(value))} ${unit}`;
  if (us >= 999_500) return inUnit(us / 1e6, "s");
  return us >= 999.5 ? inUnit(us / 1000, "ms") : inUnit(us, "µs");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${fixed(count)} ${count === 1 ? one : many}`;
}

/** Names as a sentence lists them. Of many, only the first few are given. */
export function listed(names: string[]): string {
  if (names.length > 5) return `${names.slice(0, 3).join(", ")} and ${names.length - 3} others`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join();
}

/** A ratio, such as "1.25×". */
export function times(ratio: number | null | undefined): string {
  if (typeof ratio !== "number") return "-";
  if (ratio < 10) return `${fixed(ratio, 2)}×`;
  return `${fixed(ratio, ratio < 100 ? 1 : 0)}×`;
}
