// Reads the boards that a user gives for a game whose boards are any JSON value.

import type { BoardFormat, BoardRecord, SheetHead, SheetReader } from "../game.ts";
import { InputError, isInputError, quoted, within } from "../input-error.ts";
import { onOrOff, realNumber } from "../options.ts";
import { jsonOf } from "../plain-data.ts";
import { type Random, seededRandom } from "../random.ts";
import { withoutTotals } from "../total-rows.ts";
import { BoardShape, isObject } from "./board-shape.ts";

/** A board is refused only after the larger number of examples, since some types may be rare. */
const FIRST_EXAMPLES = 10;
const ALL_EXAMPLES = 200;

const anyNumber = realNumber(-Number.MAX_VALUE, Number.MAX_VALUE);

/** Undefined for a text that is not JSON. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads a spreadsheet's cell as the type that its field has in the game's own boards. */
function cellValue(cell: string, { types }: BoardShape, delimiter: string): unknown {
  const value = parsed(cell);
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

class GivenBoards {
  private readonly shape = new BoardShape();
  private examples = 0;
  private readonly draw: (random: Random) => unknown;
  private readonly readNotation: ((text: string) => unknown) | undefined;

  constructor(draw: (random: Random) => unknown, readNotation: ((text: string) => unknown) | undefined) {
    this.draw = draw;
    this.readNotation = readNotation;
  }

  private learn(count: number): BoardShape {
    while (this.examples < count) {
      const board = this.draw(seededRandom(1, ++this.examples));
      this.shape.learn(parsed(jsonOf(board) ?? "null"));
    }
    return this.shape;
  }

  /** boards.csv and exports hold a board as JSON inside a text. Any other text is the board, or its notation. */
  private fromText(text: string): unknown {
    const { shape } = this;
    const value = parsed(text);
    if (shape.types.has("text")) {
      const isWrittenAsJson = typeof value === "string" || (value !== undefined && shape.types.size > 1);
      return isWrittenAsJson ? value : text;
    }
    const isWholeBoard = typeof value === "object" && value !== null;
    if (this.readNotation && !isWholeBoard) return this.readNotation(typeof value === "string" ? value : text);
    if (value === undefined) throw new InputError(`the position ${quoted(text)} is not JSON`);
    return value;
  }

  private boardIn(record: BoardRecord): unknown {
    if (!Object.hasOwn(record, "position")) return record;
    const { position } = record;
    if (this.shape.fields.has("position")) {
      const inner = typeof position === "string" ? parsed(position) : position;
      return isObject(inner) && Object.hasOwn(inner, "position") ? inner : record;
    }
    const isEmpty = position === undefined || (position === "" && !this.shape.types.has("text"));
    if (isEmpty) throw new InputError("the position is empty");
    return typeof position === "string" ? this.fromText(position) : position;
  }

  private checked(record: BoardRecord, examples: number): unknown {
    const shape = this.learn(examples);
    const board = this.boardIn(record);
    shape.check(board);
    const isForeign = isObject(board) && !Object.keys(board).some((name) => shape.fields.has(name));
    if (isForeign && shape.requiredFields.length > 0) {
      throw new InputError(`the board has none of the game's fields, which are ${shape.requiredFields.join(", ")}`);
    }
    const missing = isObject(board) && shape.requiredFields.find((name) => !Object.hasOwn(board, name));
    const unknown = isObject(board) && Object.keys(board).find((name) => !shape.fields.has(name));
    if (missing && unknown)
      throw new InputError(`the board has ${quoted(unknown)} and lacks the game's field ${missing}`);
    return board;
  }

  read(record: BoardRecord): unknown {
    try {
      return this.checked(record, FIRST_EXAMPLES);
    } catch (error) {
      if (!isInputError(error)) throw error;
      return this.checked(record, ALL_EXAMPLES);
    }
  }

  /** Reads a spreadsheet that has a column for each field of a board. Returns undefined for any other. */
  sheetReader({ rows, delimiter }: SheetHead): SheetReader | undefined {
    const shape = this.learn(FIRST_EXAMPLES);
    const columnOf = (cells: string[], name: string) =>
      cells.includes(name) ? cells.indexOf(name) : cells.findIndex((cell) => cell.toLowerCase() === name.toLowerCase());
    const namedIn = (cells: string[]) => [...shape.fields.keys()].filter((name) => columnOf(cells, name) >= 0);
    const header = rows.reduce((best, row) => (namedIn(row.cells).length > namedIn(best.cells).length ? row : best));
    const named = namedIn(header.cells);
    const hasPosition = rows.some(({ line, cells }) => line <= header.line && columnOf(cells, "position") >= 0);
    const isBoardsCsv = hasPosition && (!named.includes("position") || header.cells.join() === "board,position,value");
    if (named.length === 0 || isBoardsCsv) return undefined;

    const required = this.learn(ALL_EXAMPLES).requiredFields;
    const missing = required.find((name) => !named.includes(name));
    if (missing) throw new InputError(`line ${header.line}: no column is called ${missing}, which every board has`);
    const columns = [...shape.fields]
      .map(([name, field]) => ({ name, field, column: columnOf(header.cells, name) }))
      .filter(({ column }) => column >= 0);

    const boardOf = (cells: string[]): unknown => {
      if (cells.length > header.cells.length) throw new InputError("the row has more cells than the header");
      const isNotation = shape.fields.size === 1 && typeof parsed(cells[columns[0].column] ?? "[]") !== "object";
      if (this.readNotation && isNotation) return this.readNotation(cells[columns[0].column]);
      const board: BoardRecord = {};
      for (const { name, field, column } of columns) {
        const cell = cells[column] ?? "";
        if (cell !== "") board[name] = within(`the field ${name}`, () => cellValue(cell, field, delimiter));
        else if (required.includes(name)) throw new InputError(`the field ${name} is empty`);
      }
      return board;
    };
    const read = withoutTotals((body = []) =>
      body.map(({ line, cells }) => ({ line, record: { position: within(`line ${line}`, () => boardOf(cells)) } })),
    );
    return (more) => read(more?.filter(({ line }) => line > header.line));
  }
}

/** `draw` makes one of the game's own boards, and `readNotation` is its `readBoard`. */
export function givenBoards(
  draw: (random: Random) => unknown,
  readNotation: ((text: string) => unknown) | undefined,
): Pick<BoardFormat, "readGiven" | "sheetReader"> {
  const boards = new GivenBoards(draw, readNotation);
  return { readGiven: (record) => boards.read(record), sheetReader: (head) => boards.sheetReader(head) };
}
