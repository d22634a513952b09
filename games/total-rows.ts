import type { SheetReader, SheetRow } from "./game.ts";
import { InputError, quoted } from "./input-error.ts";
import { plainMinus } from "./options.ts";

const TOTAL = /^(grand |sub-?)?totals?:?$/i;
const SUM = /^sum:?$/i;
const MEAN = /^(average|avg|mean):?$/i;
/** A sum may have been rounded to two decimals. */
const SUM_SLACK = 0.0051;

const numberIn = (cell: string) => (cell === "" ? Number.NaN : Number(plainMinus(cell).replace(",", ".")));

/** How far a figure may be from what it was rounded from. */
const roundingOf = (cell: string) => 0.51 / 10 ** (/[.,](\d+)$/.exec(cell)?.[1].length ?? 0);

/**
 * Leaves out the rows in which a spreadsheet sums up those above. Such a row is known by its label and its figures
 * together. One that is labelled as a total and has other figures could be either, and is refused.
 */
export function withoutTotals(read: SheetReader): SheetReader {
  const sums: number[] = [];
  let count = 0;

  /** Tells whether each figure in the row is its column's sum so far, divided by `divisor`. */
  function sumsUp(cells: string[], divisor: number): boolean {
    const figures = [...cells.entries()].filter(([, cell]) => !Number.isNaN(numberIn(cell)));
    const agrees = ([column, cell]: [number, string]) =>
      Math.abs(numberIn(cell) - (sums[column] ?? 0) / divisor) <= (divisor > 1 ? roundingOf(cell) : SUM_SLACK);
    return count > 0 && figures.length > 0 && figures.every(agrees);
  }

  function isBoard({ line, cells }: SheetRow): boolean {
    const total = cells.find((cell) => TOTAL.test(cell));
    if ((total || cells.some((cell) => SUM.test(cell))) && sumsUp(cells, 1)) return false;
    if (count > 1 && cells.some((cell) => MEAN.test(cell)) && sumsUp(cells, count)) return false;
    if (total && count > 0 && cells.some((cell) => !Number.isNaN(numberIn(cell)))) {
      throw new InputError(
        `line ${line}: the row ${quoted(total)} is not the sum of those above; delete it, or rename it if it is a board`,
      );
    }
    count++;
    for (const [column, cell] of cells.entries()) sums[column] = (sums[column] ?? 0) + (numberIn(cell) || 0);
    return true;
  }

  return (rows) => read(rows?.filter(isBoard));
}
