import type { GameParts } from "../../games/game.ts";
import { InputError, isInputError } from "../../games/input-error.ts";
import type { Given } from "../base/settings.ts";
import { flagOf } from "../base/settings.ts";
import { fileName } from "../base/text-file.ts";
import type { Block } from "../base/text-stream.ts";
import { blocksOf, decodeStream } from "../base/text-stream.ts";
import type { RecordReader } from "./board-records.ts";
import { recordReader } from "./board-records.ts";

/** The layout is told from this much of a file. */
const HEAD_CHARACTERS = 1 << 16;

/** A user's game reads any JSON as a board, and objects only when it is used. */
function playable(board: unknown, { boards, rules, views }: GameParts): unknown {
  if (!boards.isPublic) return board;
  const state = boards.start(board);
  const [seat] = [rules.turn(state)].flat();
  views.setup(board, 0);
  if (typeof seat === "number") {
    views.view(state, seat);
    rules.moves?.(state, seat);
  }
  return board;
}

export interface BoardsSource {
  /** As the user knows it. */
  path: string;
  bytes: AsyncIterable<Buffer> | Buffer[];
  /** Settings, of which those named like a field of a board stand in where the file has none. */
  given?: Given;
  /** Gets the names of those that did. */
  usedFlags?: Set<string>;
}

/** Comments and Markdown fences become blank lines, so that line numbers stay true. */
function withoutComments(block: Block): Block {
  return {
    ...block,
    text: block.text.replace(/^(```|\/\/|# ).*/gm, (comment, _, at) => (at > 0 || block.beginsLine ? "" : comment)),
  };
}

/** The boards in a user's file, some at a time, whichever of the known layouts it has. */
export async function* parseBoards(
  { path, bytes, given = {}, usedFlags }: BoardsSource,
  game: GameParts,
  fields: string[],
): AsyncGenerator<unknown[]> {
  const standIns = fields.filter((field) => given[field] !== undefined);
  let read: RecordReader | undefined;
  let head: Block = { text: "", line: 1, beginsLine: true };
  let count = 0;

  function boardsIn(block: Block | undefined, isWhole = false): unknown[] {
    let place: { line: number; index?: number; flag?: string } | undefined;
    try {
      read ??= recordReader(head, isWhole, game, fields, given);
      return read(block).map((located) => {
        place = located;
        for (const field of standIns.filter((name) => (located.record[name] ?? "") === "")) {
          located.record[field] = given[field];
          usedFlags?.add(field);
          place = { ...located, flag: field };
        }
        count++;
        return playable(game.boards.read(located.record), game);
      });
    } catch (error) {
      if (!isInputError(error)) throw error;
      const where = place
        ? `line ${place.line}${place.index ? `, board ${place.index}` : ""}${place.flag ? `, with ${flagOf(place.flag)}` : ""}: `
        : "";
      throw new InputError(`${fileName(path)}, ${where}${error.message}`);
    }
  }

  // Boards have no letters that matter, so any old code page will do.
  for await (const block of blocksOf(
    decodeStream(bytes, path, () => "windows-1252"),
    path,
  )) {
    if (read) yield boardsIn(withoutComments(block));
    else {
      head = { ...head, text: head.text + withoutComments(block).text };
      if (head.text.length > HEAD_CHARACTERS && /\S/.test(block.text)) yield boardsIn(head);
    }
  }
  if (!read) yield boardsIn(head, true);
  yield boardsIn(undefined);
  if (count === 0) throw new InputError(`${fileName(path)} holds no boards`);
}
