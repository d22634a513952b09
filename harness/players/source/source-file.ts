import { isUtf8 } from "node:buffer";
import { basename, dirname, extname, join, posix } from "node:path";
import { contentHash } from "../../base/assets.ts";
import { readBytes } from "../../base/read-file.ts";
import { decodeText, isUtf16 } from "../../base/text-file.ts";
import { isFile } from "../program-files.ts";
import type { Language } from "./languages.ts";

const MAX_SOURCE_BYTES = 16 * 2 ** 20;

/** A source with all that it includes, as they were when they were read. */
export interface SourceFile {
  path: string;
  language: Language;
  text: string;
  /** The name under which it is built. */
  entry: string;
  /** By their paths from its folder. */
  files: Map<string, Buffer>;
  hash: string;
}

/**
 * Few compilers take UTF-16 or a byte order mark, which editors on Windows write. Those editors also save comments in old
 * code pages, and any reading of a comment will do.
 */
function readCode(path: string, language: Language): Buffer {
  const bytes = readBytes(path, MAX_SOURCE_BYTES);
  const hasMark = isUtf16(bytes) || bytes.toString("latin1", 0, 3) === "\xef\xbb\xbf";
  if (hasMark) return Buffer.from(decodeText(bytes, path));
  const text = bytes.toString("latin1");
  const isCode = language.extensions.includes(extname(path).toLowerCase());
  return isCode && !isUtf8(bytes) && language.needsUtf8?.(text) ? Buffer.from(text) : bytes;
}

/** Adds what these files include, and what that includes. A map's loop also visits the entries that it adds. */
function addIncluded(files: Map<string, Buffer>, path: string, language: Language): void {
  for (const [includer, contents] of files) {
    const names = language.includes(contents.toString()).filter((name) => !posix.isAbsolute(name));
    // Languages differ in where a name begins: beside the file that has it, beside the main file, or in a folder of its name.
    const starts = [posix.dirname(includer), ".", includer.replace(/\.\w+$/, "")];
    for (const name of new Set(starts.flatMap((start) => names.map((each) => posix.join(start, each))))) {
      const included = join(dirname(path), name);
      if (!files.has(name) && name !== basename(path) && isFile(included))
        files.set(name, readCode(included, language));
    }
  }
}

/** A source that is `alone` gets nothing from beside it, since that may be someone else's work. */
export function readSourceFile(path: string, language: Language, { alone }: { alone: boolean }): SourceFile {
  const bytes = readCode(path, language);
  const text = bytes.toString();
  // A submission called random.py would hide Python's own module, and one that begins with a dash would be a flag.
  const ownName =
    alone || basename(path).startsWith("-")
      ? `submission${language.extensions[0]}`
      : basename(path, extname(path)) + extname(path).toLowerCase();
  const entry = language.fileName?.(text) ?? ownName;
  const files = new Map([[entry, bytes]]);
  if (!alone) addIncluded(files, path, language);
  const hash = contentHash(...[...files].flatMap(([name, contents]) => [`${name}\0`, contents]));
  return { path, language, text, entry, files, hash };
}
