import type { Code } from "../base/code.ts";

export type Source =
  | { kind: "built-in"; name: string; options: Record<string, string> }
  | { kind: "module"; code: Code; options: Record<string, string> }
  | {
      kind: "program";
      command: string;
      cwd: string;
      options?: Record<string, string>;
      /** For a frozen program: its files by their paths from the folder that its command calls `{frozen}`. */
      carried?: Record<string, string>;
    }
  | { kind: "bogdan"; asset: string }
  /** Its place among the objects that the assets hold. */
  | { kind: "object"; index: number };

export interface Entrant {
  label: string;
  /** What would enter it again: without a label, and with any sweep resolved. */
  spec: string;
  /** Changes when its code does. */
  hash: string;
  source: Source;
}

/** The names of the numbers that a referee program reports, of a game and of each seat. */
export interface Reports {
  traits: string[];
  seatData: string[];
}

export interface GamePlan {
  name: string;
  /** For a user's game. */
  file?: { spec: string; hash: string; code: Code };
  /** For a game that a program referees. The names of what it reports are known once it has played. */
  referee?: { command: string; cwd: string; reported?: Reports };
  /** It was given as an object, so only the calling thread has it. */
  isObject?: boolean;
  /** As text. An option that names a file holds what the user typed, and its contents are in `files`. */
  options: Record<string, string>;
  files: Record<string, string>;
  /** Those chosen for the game's open-ended traits. */
  bands?: Record<string, number[]>;
}

export interface TimeLimits {
  moveTimeMs: number;
  /** By default the time for a move. */
  setupTimeMs?: number;
  /** Each seat's time for all its moves. It takes the place of `moveTimeMs`; no move may take more than `mostMs`. */
  bank?: { startMs: number; incrementMs: number; mostMs?: number };
}

export interface Limits extends TimeLimits {
  /** For all the moves of one game together; only the judge sets it, and for a referee program it is the whole game. */
  gameTimeMs?: number;
  memoryBytes?: number;
  isolate: boolean;
  maxTimeouts: number;
}

export interface CsvStyle {
  delimiter: string;
  bom: boolean;
  /** By default a point. */
  decimal?: ",";
}

/** All that a worker needs to play any game of a run, as plain JSON. */
export interface Plan {
  game: GamePlan;
  seed: number;
  entrants: Entrant[];
  limits: Limits;
  csv: CsvStyle;
}

function codeAssets({ asset, carried }: Code): string[] {
  return [asset, ...Object.values(carried ?? {})];
}

export function gameAssets({ file, files }: GamePlan): string[] {
  return [...(file ? codeAssets(file.code) : []), ...Object.values(files)];
}

export function entrantAssets(entrants: Pick<Entrant, "source">[]): string[] {
  return entrants.flatMap(({ source }) => {
    if (source.kind === "module") return codeAssets(source.code);
    if (source.kind === "program") return Object.values(source.carried ?? {});
    return source.kind === "bogdan" ? [source.asset] : [];
  });
}

export function planAssets({ game, entrants }: Plan): string[] {
  return [...new Set([...gameAssets(game), ...entrantAssets(entrants)])];
}
