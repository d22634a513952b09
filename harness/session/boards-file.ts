import { InputError, isInputError } from "../../games/input-error.ts";
import { fileName } from "../base/read-file.ts";
import { flagOf, type SettingTexts } from "../base/settings.ts";
import { type Block, blocksOf, type TextSource } from "../base/text-stream.ts";
import type { OpenGame } from "../core/open-game.ts";
import { type RecordReader, recordReader } from "./board-records.ts";
import { seedListTidier } from "./seed-list.ts";

/** The layout is told from this much of a file. */
const HEAD_CHARACTERS = 1 << 16;

export interface BoardsSource extends TextSource {
  /**
   * These are the game's options as they were given. One that is named like a field of a board stands in where the file
   * lacks that field.
   */
  given?: SettingTexts;
  /** The name of each option that has stood in for a field is added to this set. */
  usedFlags?: Set<string>;
  /** Whether turneu wrote the file. Its boards were accepted once, perhaps by an earlier release, and stay as they are. */
  isStored?: boolean;
}

/** Where in the file the board at hand is, and which flag has stood in for one of its fields. */
interface Place {
  line: number;
  index?: number;
  flag?: string;
}

function placeText({ line, index, flag }: Place): string {
  return `line ${line}${index ? `, board ${index}` : ""}${flag ? `, with ${flagOf(flag)}` : ""}: `;
}

/** A user's game reads any JSON as a board, and objects only when it is used, so it is used once here. */
function refuseUnplayable(board: unknown, game: OpenGame): void {
  if (game.kind !== "rules" || !game.boards.isJsonValue) return;
  const { boards, rules, views } = game;
  const state = boards.start(board);
  const [seat] = [rules.turn(state)].flat();
  views.setup(board, 0);
  if (typeof seat !== "number") return;
  views.view(state, seat);
  rules.moves?.(state, seat);
}

/** Yields the boards in a user's file, some at a time, whichever of the known layouts it has. */
export async function* parseBoards(source: BoardsSource, game: OpenGame, fields: string[]): AsyncGenerator<unknown[]> {
  const { path, given = {}, usedFlags } = source;
  const standIns = fields.filter((field) => given[field] !== undefined);
  const readBoard = (!source.isStored && game.boards.readGiven) || game.boards.read;
  const tidy = game.kind === "referee-program" ? seedListTidier() : (block: Block) => block;
  let read: RecordReader | undefined;
  let head: Block = { text: "", line: 1, beginsLine: true };
  let count = 0;

  function boardsIn(block: Block | undefined, isWhole = false): unknown[] {
    let place: Place | undefined;
    try {
      read ??= recordReader(head, isWhole, game.boards, fields, given);
      return read(block).map((located) => {
        place = located;
        for (const field of standIns.filter((name) => (located.record[name] ?? "") === "")) {
          located.record[field] = given[field];
          usedFlags?.add(field);
          place = { ...located, flag: field };
        }
        count++;
        const board = readBoard.call(game.boards, located.record);
        refuseUnplayable(board, game);
        return board;
      });
    } catch (error) {
      if (!isInputError(error)) throw error;
      throw new InputError(`${fileName(path)}, ${place ? placeText(place) : ""}${error.message}`);
    }
  }

  for await (const block of blocksOf(source)) {
    if (read) {
      yield boardsIn(tidy(block));
    } else {
      head = { ...head, text: head.text + tidy(block).text };
      if (head.text.length > HEAD_CHARACTERS && /\S/.test(block.text)) yield boardsIn(head);
    }
  }
  if (!read) yield boardsIn(head, true);
  yield boardsIn(undefined);
  if (count === 0) throw new InputError(`${fileName(path)} holds no boards`);
}
