// Reads a spreadsheet that has a column for each field of a user's boards.

import type { BoardRecord, SheetHead, SheetReader } from "../game.ts";
import { InputError, quoted, within } from "../input-error.ts";
import { onOrOff, realNumber } from "../options.ts";
import { parsedJson } from "../plain-data.ts";
import { withoutTotals } from "../total-rows.ts";
import { ALL_EXAMPLES, type BoardShape, type ExampleBoards, FIRST_EXAMPLES } from "./board-shape.ts";

/** The game's `readBoard`, if it has one. */
export type ReadNotation = ((text: string) => unknown) | undefined;

const anyNumber = realNumber(-Number.MAX_VALUE, Number.MAX_VALUE);

/** Reads a spreadsheet's cell as the type that its field has in the game's own boards. */
function cellValue(cell: string, { types }: BoardShape, delimiter: string): unknown {
  const value = parsedJson(cell);
  if (types.has("text") && (types.size === 1 || value === undefined)) return typeof value === "string" ? value : cell;
  if (types.size === 1 && types.has("true or false")) return onOrOff(cell);
  if (types.size === 1 && types.has("a number")) {
    // Semicolons come from the regions in which a point groups thousands.
    if (delimiter === ";" && /^-?[1-9]\d{0,2}\.\d{3}$/.test(cell)) {
      throw new InputError(`${quoted(cell)} could be a fraction or thousands; write it without the point, or add a 0`);
    }
    const hasDecimalComma = delimiter !== "," && /^[^,.]*,(\d{1,2}|\d{4,})$|^-?0,\d+$/.test(cell);
    return anyNumber(hasDecimalComma ? cell.replace(",", ".") : cell);
  }
  if (value === undefined) throw new InputError(`${quoted(cell)} is not JSON`);
  return value;
}

/** Finds the cell with this name, or else one that differs only in case. Returns -1 if there is neither. */
function columnOf(cells: string[], name: string): number {
  if (cells.includes(name)) return cells.indexOf(name);
  return cells.findIndex((cell) => cell.toLowerCase() === name.toLowerCase());
}

/** Returns undefined for a spreadsheet that names none of the fields, and for a run's boards.csv. */
export function fieldSheetReader(
  { rows, delimiter }: SheetHead,
  examples: ExampleBoards,
  readNotation: ReadNotation,
): SheetReader | undefined {
  const shape = examples.shapeAfter(FIRST_EXAMPLES);
  const namedIn = (cells: string[]) => [...shape.fields.keys()].filter((name) => columnOf(cells, name) >= 0);
  // Title rows may come first, so the header is the row that names the most fields.
  const header = rows.reduce((best, row) => (namedIn(row.cells).length > namedIn(best.cells).length ? row : best));
  const named = namedIn(header.cells);
  const hasPosition = rows.some(({ line, cells }) => line <= header.line && columnOf(cells, "position") >= 0);
  const isBoardsCsv = hasPosition && (!named.includes("position") || header.cells.join() === "board,position,value");
  if (named.length === 0 || isBoardsCsv) return undefined;

  const required = examples.shapeAfter(ALL_EXAMPLES).requiredFields;
  const missing = required.find((name) => !named.includes(name));
  if (missing) throw new InputError(`line ${header.line}: no column is called ${missing}, which every board has`);
  const columns = [...shape.fields]
    .map(([name, field]) => ({ name, field, column: columnOf(header.cells, name) }))
    .filter(({ column }) => column >= 0);

  function boardOf(cells: string[]): unknown {
    if (cells.length > header.cells.length) throw new InputError("the row has more cells than the header");
    // If boards have a single field, a cell that is no JSON list or object holds the game's own notation.
    const firstCell: string | undefined = cells[columns[0].column];
    const isNotation = shape.fields.size === 1 && firstCell !== undefined && typeof parsedJson(firstCell) !== "object";
    if (readNotation && isNotation) return readNotation(firstCell);
    const board: BoardRecord = {};
    for (const { name, field, column } of columns) {
      const cell = cells[column] ?? "";
      if (cell !== "") board[name] = within(`the field ${name}`, () => cellValue(cell, field, delimiter));
      else if (required.includes(name)) throw new InputError(`the field ${name} is empty`);
    }
    return board;
  }

  const read = withoutTotals((body = []) =>
    body.map(({ line, cells }) => ({ line, record: { position: within(`line ${line}`, () => boardOf(cells)) } })),
  );
  return (more) => read(more?.filter(({ line }) => line > header.line));
}
