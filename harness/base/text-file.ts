import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError } from "../../games/input-error.ts";
import { codeOf, plainCause } from "./errors.ts";
import { memoryText } from "./units.ts";

export const MAX_FILE_BYTES = 256 * 2 ** 20;

export const fileName = (path: string) => (path === "-" ? "standard input" : path);

/** A read that waits even where the descriptor would not, trying again every `napMs`. */
export function readWhenReady(fd: number, chunk: Buffer, napMs: number): number {
  for (;;) {
    try {
      return readSync(fd, chunk);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, napMs);
    }
  }
}

/** A user's file, or standard input for `-`. */
export function readBytes(path: string, limit = MAX_FILE_BYTES): Buffer {
  let fd = 0;
  try {
    if (path !== "-") fd = openSync(path, "r");
    const chunks: Buffer[] = [];
    const chunk = Buffer.allocUnsafe(1 << 20);
    for (let total = 0; Math.max(total, fstatSync(fd).size) <= limit; ) {
      // Another program may have left a shared standard input non-blocking.
      const count = readWhenReady(fd, chunk, 5);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(chunk.subarray(0, count)));
      total += count;
    }
    throw new Error(`it is larger than the limit of ${memoryText(limit)}`);
  } catch (error) {
    throw new InputError(`cannot read ${fileName(path)}: ${plainCause(error)}`);
  } finally {
    if (fd !== 0) closeSync(fd);
  }
}

/** UTF-16 shows by its mark or, without one, by the zero bytes of its spaces, digits and line ends. */
export function utf16Kind(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const zeros = [0, 0];
  for (let i = 0; i < Math.min(bytes.length, 4096); i++) if (bytes[i] === 0) zeros[i % 2]++;
  if (zeros[1] > 8 * zeros[0]) return "utf-16le";
  return zeros[0] > 8 * zeros[1] ? "utf-16be" : undefined;
}

export function refuseWorkbook(bytes: Uint8Array, path: string): void {
  if (Buffer.from(bytes.subarray(0, 4)).equals(Buffer.from("PK\x03\x04"))) {
    throw new InputError(`${fileName(path)} is a workbook or an archive; save it as CSV or text`);
  }
}

export const notUnicode = (path: string) =>
  new InputError(`${fileName(path)} is neither UTF-8 nor UTF-16; save it as UTF-8`);

/** Without byte order marks, and with plain line ends. */
export function plainText(text: string, path: string): string {
  if (text.includes("\0")) throw new InputError(`${fileName(path)} is not a text file`);
  // DOS editors end a file with Ctrl-Z, and files joined by `cat` have marks in the middle.
  return text
    .replaceAll("\x1a", "")
    .replaceAll("\ufeff", "")
    .replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)));
}

/** The text of a small file, as editors save it. */
export function decodeText(bytes: Uint8Array, path: string): string {
  refuseWorkbook(bytes, path);
  let text: string;
  try {
    text = new TextDecoder(utf16Kind(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUnicode(path);
  }
  return plainText(text, path);
}

export function readText(path: string, limit?: number): string {
  return decodeText(readBytes(path, limit), path);
}
