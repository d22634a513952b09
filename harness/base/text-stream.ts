import { InputError } from "../../games/input-error.ts";
import { fileName } from "./read-file.ts";
import { FileDecoder, plainText } from "./text-file.ts";

/** A line longer than this is handed on in parts. */
const LONGEST_LINE = 4 << 20;
/** A pipe may deliver a few bytes at a time, so pieces are gathered up to this size. */
const PIECE_BYTES = 1 << 16;

/** A user's file that may be too large for memory. */
export interface TextSource {
  /** The path as the user knows it. */
  path: string;
  bytes: AsyncIterable<Buffer> | Buffer[];
  encoding?: string;
}

/** Some whole lines of a file, unless one line is too long for that. */
export interface Block {
  text: string;
  /** The number of the line on which the block begins. */
  line: number;
  /** False if the block goes on from the middle of a line. */
  beginsLine: boolean;
}

async function* decodedPieces({ path, bytes, encoding }: TextSource): AsyncGenerator<string> {
  let decoder: FileDecoder | undefined;
  let held = Buffer.alloc(0);
  for await (const piece of bytes) {
    held = Buffer.concat([held, piece]);
    if (held.length < PIECE_BYTES) continue;
    decoder ??= new FileDecoder(path, held, encoding);
    yield decoder.decode(held, false);
    held = Buffer.alloc(0);
  }
  decoder ??= new FileDecoder(path, held, encoding);
  yield decoder.decode(held, true);
}

/** A carriage return at the very end does not count, since it may yet get its line feed. */
function endOfLastLine(text: string): number {
  let end = text.length;
  while (text[end - 1] === "\r") end--;
  while (end > 0 && text[end - 1] !== "\n" && text[end - 1] !== "\r") end--;
  return end;
}

const endOfLastValue = (text: string) => Math.max(...[" ", ",", "\t", ";"].map((mark) => text.lastIndexOf(mark))) + 1;

/** Reads a file in blocks of lines, with plain line ends. */
export async function* blocksOf(source: TextSource): AsyncGenerator<Block> {
  const next = { line: 1, beginsLine: true };
  function blockOf(raw: string): Block {
    const block = { ...next, text: plainText(raw) };
    for (let at = block.text.indexOf("\n"); at >= 0; at = block.text.indexOf("\n", at + 1)) next.line++;
    next.beginsLine = block.text.endsWith("\n");
    return block;
  }

  let rest = "";
  for await (const text of decodedPieces(source)) {
    let end = endOfLastLine(text);
    if (end === 0 && rest.length > LONGEST_LINE) end = endOfLastValue(text);
    if (end > 0) {
      yield blockOf(rest + text.slice(0, end));
      rest = text.slice(end);
    } else if (rest.length > 2 * LONGEST_LINE) {
      throw new InputError(`${fileName(source.path)}, line ${next.line}: a single value is longer than 8MB`);
    } else {
      rest += text;
    }
  }
  if (rest !== "") yield blockOf(rest);
}
