// Reads the boards that a user gives for a game whose boards are any JSON value.

import type { BoardFormat, BoardRecord } from "../game.ts";
import { InputError, isInputError, quoted } from "../input-error.ts";
import { parsedJson } from "../plain-data.ts";
import type { Random } from "../random.ts";
import { ALL_EXAMPLES, type BoardShape, ExampleBoards, FIRST_EXAMPLES, isObject } from "./board-shape.ts";
import { fieldSheetReader, type ReadNotation } from "./field-sheet.ts";

/** boards.csv and exports hold a board as JSON inside a text. Any other text is the board, or its notation. */
function boardInText(text: string, shape: BoardShape, readNotation: ReadNotation): unknown {
  const value = parsedJson(text);
  if (shape.types.has("text")) {
    const isWrittenAsJson = typeof value === "string" || (value !== undefined && shape.types.size > 1);
    return isWrittenAsJson ? value : text;
  }
  const isWholeBoard = typeof value === "object" && value !== null;
  if (readNotation && !isWholeBoard) return readNotation(typeof value === "string" ? value : text);
  if (value === undefined) throw new InputError(`the position ${quoted(text)} is not JSON`);
  return value;
}

/** A record is the board itself, or holds it under `position`. A game's boards may also have a field of that name. */
function boardInRecord(record: BoardRecord, shape: BoardShape, readNotation: ReadNotation): unknown {
  if (!Object.hasOwn(record, "position")) return record;
  const { position } = record;
  if (shape.fields.has("position")) {
    const inner = typeof position === "string" ? parsedJson(position) : position;
    return isObject(inner) && Object.hasOwn(inner, "position") ? inner : record;
  }
  const isEmpty = position === undefined || (position === "" && !shape.types.has("text"));
  if (isEmpty) throw new InputError("the position is empty");
  return typeof position === "string" ? boardInText(position, shape, readNotation) : position;
}

/** A board may lack a field or have an extra one. Both together suggest a misspelt name. */
function checkFieldNames(board: Record<string, unknown>, { fields, requiredFields }: BoardShape): void {
  const names = Object.keys(board);
  if (requiredFields.length > 0 && !names.some((name) => fields.has(name))) {
    throw new InputError(`the board has none of the game's fields, which are ${requiredFields.join(", ")}`);
  }
  const missing = requiredFields.find((name) => !names.includes(name));
  const unknown = names.find((name) => !fields.has(name));
  if (missing && unknown)
    throw new InputError(`the board has ${quoted(unknown)} and lacks the game's field ${missing}`);
}

/** `draw` makes one of the game's own boards, and `readNotation` is its `readBoard`. */
export function givenBoards(
  draw: (random: Random) => unknown,
  readNotation: ReadNotation,
): Pick<BoardFormat, "readGiven" | "sheetReader"> {
  const examples = new ExampleBoards(draw);

  function read(record: BoardRecord, shape: BoardShape): unknown {
    const board = boardInRecord(record, shape, readNotation);
    shape.check(board);
    if (isObject(board)) checkFieldNames(board, shape);
    return board;
  }

  return {
    readGiven(record) {
      try {
        return read(record, examples.shapeAfter(FIRST_EXAMPLES));
      } catch (error) {
        if (!isInputError(error)) throw error;
        return read(record, examples.shapeAfter(ALL_EXAMPLES));
      }
    },
    sheetReader: (head) => fieldSheetReader(head, examples, readNotation),
  };
}
