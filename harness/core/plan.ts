import type { Seed } from "../../games/random.ts";
import type { Code } from "../base/code.ts";

/** A shell command, and the folder to start it in. */
export interface Program {
  command: string;
  cwd: string;
  /** For a frozen program: its files by their paths from the folder that its command calls `{frozen}`. */
  carried?: Record<string, string>;
  /** For a program that was built from a source file. Its options become arguments. */
  built?: BuiltFiles;
  isConfined?: boolean;
}

export interface BuiltFiles {
  /** The sources and the outputs, by their paths from the folder that the command calls `{built}`. */
  files: Record<string, string>;
  /** The main source's name among those. */
  entry: string;
  /** The path of that source, unless the program is frozen or confined. It finds the files that lie beside that. */
  original?: string;
}

export type Source =
  | { kind: "built-in"; name: string; options: Record<string, string> }
  | { kind: "module"; code: Code; options: Record<string, string>; isConfined?: boolean }
  | ({ kind: "program"; options?: Record<string, string> } & Program)
  | { kind: "bogdan"; asset: string }
  /** The index is the object's place among those that the assets hold. */
  | { kind: "object"; index: number; options?: Record<string, string> };

export interface Entrant {
  label: string;
  /** The spec that would enter it again, without a label and with any sweep resolved. */
  spec: string;
  /** This changes when its code does. */
  hash: string;
  /** For a program, this also changes with the code that it imports. Older folders have none. */
  importsHash?: string;
  /** The commit of an entrant from git, and the first line of its message. */
  git?: { hash: string; subject: string };
  /** Whether it is someone else's file, which was built without anything from beside it. */
  isSubmission?: boolean;
  source: Source;
}

/** An entrant that was left out, since its code does not compile or load. */
export interface NotStarted {
  strategy: string;
  detail: string;
}

/** A program that referees whole games. */
export interface RefereePlan extends Program {
  /** This changes when the code that its command names does. Older folders have none. */
  hash?: string;
  /** For a frozen referee: the command and the folder that it was frozen from. */
  origin?: Pick<Program, "command" | "cwd">;
}

export interface GamePlan {
  name: string;
  /** The code of a user's game. */
  file?: { spec: string; hash: string; code: Code };
  referee?: RefereePlan;
  /** Whether the game was given as an object, so that only the calling thread has it. */
  isObject?: boolean;
  /** The options as text. One that names a file holds what the user typed, and `files` has the asset with its contents. */
  options: Record<string, string>;
  files: Record<string, string>;
  /** The bands that were chosen for the game's open-ended traits. */
  bands?: Record<string, number[]>;
}

export interface TimeLimits {
  moveTimeMs: number;
  /** The time for the set-up of a game. By default it is the time for a move. */
  setupTimeMs?: number;
  /** Each seat's time for all its moves. It takes the place of `moveTimeMs`; no move may take more than `mostMs`. */
  bank?: { startMs: number; incrementMs: number; mostMs?: number };
}

export interface Limits extends TimeLimits {
  /** The time for loading or starting a bot, and for one call of the game's own code. See `startUpMs`. */
  startUpMs?: number;
  /** The judge allows this for all of a solution's moves together, and a referee program has it for a whole game. */
  gameTimeMs?: number;
  memoryBytes?: number;
  isolate: boolean;
  maxTimeouts: number;
}

const USUAL_START_UP_MS = 10_000;

/** Loading a module or starting an interpreter is not move time, and has an allowance of its own. */
export function startUpMs(limits: Partial<Limits>): number {
  return limits.startUpMs ?? Math.max(USUAL_START_UP_MS, limits.moveTimeMs ?? 0);
}

export interface CsvStyle {
  delimiter: string;
  bom: boolean;
  /** The decimal mark is a point unless this is set. */
  decimal?: ",";
}

/** All that a worker needs to play any game of a run, as plain JSON. */
export interface Plan {
  game: GamePlan;
  seed: Seed;
  entrants: Entrant[];
  limits: Limits;
  csv: CsvStyle;
}

function codeAssets({ asset, carried }: Code): string[] {
  return [asset, ...Object.values(carried ?? {})];
}

export function gameAssets({ file, files, referee }: GamePlan): string[] {
  return [...(file ? codeAssets(file.code) : []), ...Object.values(files), ...Object.values(referee?.carried ?? {})];
}

export function entrantAssets(entrants: Pick<Entrant, "source">[]): string[] {
  return entrants.flatMap(({ source }) => {
    if (source.kind === "module") return codeAssets(source.code);
    if (source.kind === "program")
      return [source.carried, source.built?.files].flatMap((files) => Object.values(files ?? {}));
    return source.kind === "bogdan" ? [source.asset] : [];
  });
}

export function planAssets({ game, entrants }: Plan): string[] {
  return [...new Set([...gameAssets(game), ...entrantAssets(entrants)])];
}

export function isConfined({ source }: Pick<Entrant, "source">): boolean {
  return (source.kind === "module" || source.kind === "program") && source.isConfined === true;
}

/** Whether a plan has a part that exists only in the calling thread. */
export function hasObjects({ game, entrants }: Plan): boolean {
  return game.isObject === true || entrants.some(({ source }) => source.kind === "object");
}
