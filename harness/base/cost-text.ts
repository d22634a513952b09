import { amount } from "./figures.ts";

/** A game names its unit in the plural. Any unit that is not listed here is left as it is. */
const SINGULARS = new Map([
  ["points", "point"],
  ["moves", "move"],
  ["guesses", "guess"],
  ["wins", "win"],
  ["chips", "chip"],
]);

/** What a mistake cost, with its unit. A small cost keeps two significant digits, so that it never reads as 0. */
export function costText(cost: number, unit: string): string {
  const figure = cost < 0.1 ? cost.toLocaleString("en", { maximumSignificantDigits: 2 }) : amount(cost);
  return `${figure} ${cost === 1 ? (SINGULARS.get(unit) ?? unit) : unit}`;
}
