import { InputError } from "../../games/input-error.ts";
import type { Assets } from "../base/assets.ts";
import type { Given } from "../base/settings.ts";
import { flagOf } from "../base/settings.ts";
import { MAX_FILE_BYTES } from "../base/text-file.ts";
import { streamBytes } from "../base/text-stream.ts";
import type { OpenGame } from "../core/open-game.ts";
import { boardFields } from "../core/open-game.ts";
import { StoredBoards } from "../store/stored-boards.ts";
import { BOARD_FLAGS } from "./command-flags.ts";
import { USUAL_BOARDS } from "./flags.ts";
import type { Warner } from "./make-plan.ts";

export interface BoardsFile extends StoredBoards {
  /** The flags that stood in for what the file lacks. */
  usedFlags: Set<string>;
}

export async function readBoardsFile(
  path: string,
  game: OpenGame,
  assets: Assets,
  given: Given = {},
  limit = MAX_FILE_BYTES,
): Promise<BoardsFile> {
  const { parseBoards } = await import("./boards-file.ts");
  const usedFlags = new Set<string>();
  const source = { path, bytes: streamBytes(path, limit), given, usedFlags };
  return Object.assign(await StoredBoards.write(parseBoards(source, game, boardFields(game)), game, assets), {
    usedFlags,
  });
}

export function warnOfUnusedFlags(
  { usedFlags }: BoardsFile,
  given: Given,
  { options }: OpenGame,
  { onWarning }: Warner,
): void {
  const unused = Object.keys(given).filter(
    (name) => given[name] !== undefined && options[name]?.generatorOnly && !usedFlags.has(name),
  );
  if (unused.length > 0)
    onWarning?.(`the boards come from the file, whatever ${unused.map(flagOf).join(" and ")} may say`);
}

/** One board, given as the JSON that a boards file would hold. */
export async function readBoardText(json: string, game: OpenGame): Promise<unknown> {
  const { parseBoards } = await import("./boards-file.ts");
  const boards: unknown[] = [];
  for await (const some of parseBoards({ path: "--board", bytes: [Buffer.from(json)] }, game, boardFields(game)))
    boards.push(...some);
  return boards[0];
}

/** The board spelled out by flags such as --k and --tickets, if there is one. */
export function boardFromFlags(given: Given, game: OpenGame): unknown {
  const named = Object.keys(BOARD_FLAGS).filter((name) => given[name] !== undefined);
  if (named.length === 0) return undefined;
  const fields = boardFields(game);
  const foreign = named.find((name) => !fields.includes(name));
  if (foreign) throw new InputError(`${flagOf(foreign)} is not a flag of ${game.name}`);
  const missing = fields.find((name) => given[name] === undefined);
  if (missing) throw new InputError(`${flagOf(named[0])} needs ${flagOf(missing)} too`);
  return game.boards.read(given);
}

export function countBoards(
  asked: number | "all" | undefined,
  game: OpenGame,
  inFile: number | undefined,
  usual = USUAL_BOARDS,
): number {
  if (typeof asked === "number") {
    if (asked > (inFile ?? asked))
      throw new InputError(`${asked} boards are asked for, but the boards file holds ${inFile}`);
    return asked;
  }
  const all = inFile ?? game.deckSize();
  if (asked === undefined) return inFile ?? Math.min(usual, all ?? usual);
  if (all === undefined)
    throw new InputError(`--boards all: these ${game.name} boards cannot be listed; give a number`);
  return all;
}

export const boardsAsText = (boards: unknown[], game: OpenGame) =>
  JSON.stringify(boards.map((board) => game.boards.record(board)));
