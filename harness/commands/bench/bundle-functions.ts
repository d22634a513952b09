import type { Runtime } from "node:inspector";
import { SourceMap, type SourceMapping } from "node:module";
import { unescape as decodePath } from "node:querystring";

/** A function in the user's source. */
export interface SourceFunction {
  name: string;
  /** The path from the bot's folder. The source map has it so, wherever the bundle is kept. */
  file: string;
  line: number;
  /** The words of its code, by which it is told from others of the same name. */
  words: Set<string>;
}

const MAP_PREFIX = "//# sourceMappingURL=data:application/json;base64,";
/** These are installed packages, turneu's own modules, and the code that the bundler's plugins make. */
const FOREIGN_FILE = /(^|\/)node_modules\/|(^|\/)dist\/(games|strategies|harness)\/|^[\w-]{2,}:/;
/** Functions of different names are the same function, renamed or moved, if they share this much of their words. */
const RENAMED_LIKENESS = 0.8;

/** Finds the functions of a profile in the source from which a bundle was made. */
export class BundleFunctions {
  private readonly lines: string[];
  private readonly map: SourceMap | undefined;
  private readonly known = new Map<string, SourceFunction | undefined>();

  constructor(bundle: string) {
    this.lines = bundle.split("\n");
    const encoded = this.lines.findLast((line) => line.startsWith(MAP_PREFIX))?.slice(MAP_PREFIX.length);
    this.map = encoded ? new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString())) : undefined;
  }

  /** Returns the same object for each frame of one function, and nothing if the user did not write it. */
  at(frame: Runtime.CallFrame): SourceFunction | undefined {
    const place = `${frame.lineNumber}:${frame.columnNumber}`;
    if (!this.known.has(place)) this.known.set(place, this.locate(frame));
    return this.known.get(place);
  }

  private entryAt(line: number, column: number): (SourceMapping & { name?: string }) | undefined {
    const entry = this.map?.findEntry(line, column);
    // A line that the bundler added has no entry, and is answered with that of an earlier line.
    return entry && "generatedLine" in entry && entry.generatedLine === line ? entry : undefined;
  }

  private locate({ functionName, lineNumber, columnNumber }: Runtime.CallFrame): SourceFunction | undefined {
    const entry = this.entryAt(lineNumber, columnNumber);
    if (!entry?.originalSource || FOREIGN_FILE.test(entry.originalSource)) return undefined;
    return {
      name: this.originalName(functionName, lineNumber, columnNumber) || "(anonymous)",
      file: decodePath(entry.originalSource),
      line: entry.originalLine + 1,
      words: new Set(this.codeAt(lineNumber, columnNumber).match(/\w+/g)),
    };
  }

  /** Where two files use one name, the bundler adds a number to one of them. */
  private originalName(name: string, line: number, column: number): string {
    const start = /\d$/.test(name) ? this.lines[line].lastIndexOf(name, column) : -1;
    return (start >= 0 && this.entryAt(line, start)?.name) || name;
  }

  /** The bundler indents all code alike, so a function reaches as far as the lines that are indented further. */
  private codeAt(line: number, column: number): string {
    const indentOf = (index: number) => this.lines[index].search(/\S|$/);
    let end = line + 1;
    while (end < this.lines.length && indentOf(end) > indentOf(line)) end++;
    return this.lines.slice(line, end).join("\n").slice(column);
  }
}

function likeness(one: SourceFunction, other: SourceFunction): number {
  const shared = [...one.words].filter((word) => other.words.has(word)).length;
  return shared / Math.max(1, one.words.size + other.words.size - shared);
}

/**
 * Gives each function its earlier self, if it has one. That has the same file and name, and among several such the
 * most similar code and then the nearest line. Failing that, it is one with nearly the same code.
 */
export function matchFunctions(now: SourceFunction[], old: SourceFunction[]): Map<SourceFunction, SourceFunction> {
  const candidates = now
    .flatMap((after) =>
      old.map((before) => ({
        after,
        before,
        isNamesake: after.file === before.file && after.name === before.name,
        alike: likeness(after, before),
        distance: Math.abs(after.line - before.line),
      })),
    )
    .filter(({ isNamesake, alike }) => isNamesake || alike >= RENAMED_LIKENESS)
    .sort((a, b) => Number(b.isNamesake) - Number(a.isNamesake) || b.alike - a.alike || a.distance - b.distance);
  const matches = new Map<SourceFunction, SourceFunction>();
  const taken = new Set<SourceFunction>();
  for (const { after, before } of candidates) {
    if (matches.has(after) || taken.has(before)) continue;
    matches.set(after, before);
    taken.add(before);
  }
  return matches;
}
