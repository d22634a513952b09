import { join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { MAX_FILE_BYTES, streamBytes } from "../base/read-file.ts";
import { flagOf, type SettingTexts } from "../base/settings.ts";
import { boardFields, type OpenGame } from "../core/open-game.ts";
import { INPUTS_FOLDER } from "../store/file-names.ts";
import { StoredBoards } from "../store/stored-boards.ts";
import type { BoardsSource } from "./boards-file.ts";
import { BOARD_FLAGS } from "./command-flags.ts";
import { USUAL_BOARDS } from "./flags.ts";
import type { Session } from "./session.ts";

export interface BoardsFile {
  boards: StoredBoards;
  /** The user's file, if the boards have come straight from one. */
  path?: string;
}

/** The parser is loaded only when it is needed, since csv-parse is large. */
async function boardsIn(source: BoardsSource, game: OpenGame): Promise<AsyncGenerator<unknown[]>> {
  const { parseBoards } = await import("./boards-file.ts");
  return parseBoards(source, game, boardFields(game));
}

/** Reads a user's boards file. The game's `options`, as they were given, stand in for fields that the file lacks. */
export async function readBoardsFile(
  { game, assets, warnings }: Session,
  { path, encoding, options }: { path: string; encoding: string | undefined; options: SettingTexts },
): Promise<BoardsFile> {
  const usedFlags = new Set<string>();
  const source = { path, bytes: streamBytes(path, MAX_FILE_BYTES), encoding, given: options, usedFlags };
  const boards = await StoredBoards.write(await boardsIn(source, game), game, assets);
  const unused = Object.keys(options).filter((name) => game.options[name].generatorOnly && !usedFlags.has(name));
  if (unused.length > 0)
    warnings.tell(`the boards come from the file, whatever ${unused.map(flagOf).join(" and ")} may say`);
  return { boards, path };
}

/** The boards that --boards-file or a referee's --seeds lists, if either is given. */
export async function listedBoards(
  session: Session,
  file: { path: string | undefined; encoding: string | undefined; options: SettingTexts },
): Promise<BoardsFile | undefined> {
  const { game, assets } = session;
  const { path } = file;
  const seeds = game.kind === "referee-program" ? game.settings.seeds : undefined;
  if (path === undefined) return seeds && { boards: await StoredBoards.write([seeds], game, assets) };
  if (seeds) throw new InputError("give --seeds or --boards-file, not both");
  if (game.isUnseeded) throw new InputError("--unseeded gives the referee no seed, so leave out --boards-file");
  return readBoardsFile(session, { ...file, path });
}

/** Reads the copy of a boards file that a folder keeps. */
export async function readKeptBoards({ game, assets }: Session, folder: string, asset: string): Promise<BoardsFile> {
  const path = join(folder, INPUTS_FOLDER, asset);
  const source = { path, bytes: streamBytes(path, Infinity), isStored: true };
  const boards = await StoredBoards.write(await boardsIn(source, game), game, assets);
  if (boards.asset !== asset) throw new InputError(`${path} is damaged: its contents have changed`);
  return { boards };
}

/** Reads one board, given as the JSON that a boards file would hold. */
export async function readBoardText(json: string, game: OpenGame): Promise<unknown> {
  const boards: unknown[] = [];
  for await (const some of await boardsIn({ path: "--board", bytes: [Buffer.from(json)] }, game)) boards.push(...some);
  return boards[0];
}

/** The board that flags such as --k and --tickets spell out, if they do. */
export function boardFromFlags(texts: SettingTexts, options: SettingTexts, game: OpenGame): unknown {
  const named = Object.keys(BOARD_FLAGS).filter((name) => Object.hasOwn(texts, name));
  if (named.length === 0) return undefined;
  const record = { ...options, ...texts };
  const fields = boardFields(game);
  const foreign = named.find((name) => !fields.includes(name));
  if (foreign) throw new InputError(`${flagOf(foreign)} is not a flag of ${game.name}`);
  const missing = fields.find((name) => record[name] === undefined);
  if (missing) throw new InputError(`${flagOf(named[0])} needs ${flagOf(missing)} too`);
  if (!game.boards.readGiven) return game.boards.read(record);
  return game.boards.readGiven(Object.fromEntries(fields.map((name) => [name, record[name]])));
}

/** How many boards `--boards` asks for. */
export function countBoards(
  asked: number | "all" | undefined,
  { game, boardsFile }: Session,
  usual = USUAL_BOARDS,
): number {
  const inFile = boardsFile?.boards.length;
  if (typeof asked === "number") {
    if (inFile !== undefined && asked > inFile)
      throw new InputError(`${asked} boards are asked for, but the boards file holds ${inFile}`);
    return asked;
  }
  const all = inFile ?? game.deckSize();
  if (asked === undefined) return inFile ?? Math.min(usual, all ?? usual);
  if (all === undefined)
    throw new InputError(`--boards all: these ${game.name} boards cannot be listed; give a number`);
  return all;
}
