import { createReadStream, fstatSync, statSync } from "node:fs";
import { InputError } from "../../games/input-error.ts";
import { plainCause } from "./errors.ts";
import { fileName, plainText, refuseWorkbook, utf16Kind } from "./text-file.ts";
import { memoryText } from "./units.ts";

/** A line longer than this is handed on in parts. */
const LONGEST_LINE = 4 << 20;

/** Whole lines, unless one is too long for that. */
export interface Block {
  text: string;
  /** The number of the line on which it begins. */
  line: number;
  /** False if it goes on from the middle of a line. */
  beginsLine: boolean;
}

/** A user's file, or standard input for `-`, in pieces. Waiting for each gives Ctrl-C its turn. */
export async function* streamBytes(path: string, limit: number): AsyncGenerator<Buffer> {
  try {
    let total = 0;
    const refuseBeyond = (size: number) => {
      if (size > limit) throw new Error(`it is larger than the limit of ${memoryText(limit)}`);
    };
    refuseBeyond((path === "-" ? fstatSync(0) : statSync(path)).size);
    for await (const bytes of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 18 })) {
      total += bytes.length;
      refuseBeyond(total);
      yield bytes;
    }
  } catch (error) {
    throw new InputError(`cannot read ${fileName(path)}: ${plainCause(error)}`);
  }
}

/** Decodes as `decodeText` does. `otherEncoding` is asked, with the bytes at fault, when they are not Unicode. */
export async function* decodeStream(
  pieces: AsyncIterable<Buffer> | Buffer[],
  path: string,
  otherEncoding: (bytes: Buffer) => string,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (bytes: Buffer, stream: boolean) => {
    if (!decoder) refuseWorkbook(bytes, path);
    decoder ??= new TextDecoder(utf16Kind(bytes) ?? "utf-8", { fatal: true });
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      decoder = new TextDecoder(otherEncoding(bytes));
      return decoder.decode(bytes, { stream });
    }
  };
  let held = Buffer.alloc(0);
  for await (const bytes of pieces) {
    held = Buffer.concat([held, bytes]);
    if (held.length < 1 << 16) continue;
    yield decode(held, true);
    held = Buffer.alloc(0);
  }
  yield decode(held, false);
}

/** Cuts decoded text at line ends, which it makes plain. */
export async function* blocksOf(texts: AsyncIterable<string>, path: string): AsyncGenerator<Block> {
  const next = { line: 1, beginsLine: true };
  const blockOf = (raw: string): Block => {
    const block = { ...next, text: plainText(raw, path) };
    for (let at = block.text.indexOf("\n"); at >= 0; at = block.text.indexOf("\n", at + 1)) next.line++;
    next.beginsLine = block.text.endsWith("\n");
    return block;
  };
  let rest = "";
  for await (const text of texts) {
    // A carriage return at the very end may yet get its line feed.
    let end = Math.max(text.lastIndexOf("\n"), text.replace(/\r+$/, "").lastIndexOf("\r")) + 1;
    if (end === 0 && rest.length > LONGEST_LINE)
      end = Math.max(...[" ", ",", "\t", ";"].map((mark) => text.lastIndexOf(mark))) + 1;
    if (end === 0 && rest.length > 2 * LONGEST_LINE)
      throw new InputError(`${fileName(path)}, line ${next.line}: a single value is longer than 8MB`);
    if (end > 0) yield blockOf(rest + text.slice(0, end));
    rest = (end > 0 ? "" : rest) + text.slice(end);
  }
  if (rest !== "") yield blockOf(rest);
}
