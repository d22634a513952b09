// Turns a user's file into text. It is UTF-8, unless its byte order mark or --encoding says otherwise.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, quoted } from "../../games/input-error.ts";
import { fileName, readBytes } from "./read-file.ts";

const ZIP_SIGNATURE = Buffer.from("PK\x03\x04");

/** Parses the value of --encoding. */
export function encodingName(text: string): string {
  try {
    return new TextDecoder(text).encoding;
  } catch {
    throw new InputError(`${quoted(text)} is not an encoding, such as windows-1251, iso-8859-2 or utf-16le`);
  }
}

export const isUtf16 = (bytes: Uint8Array) => getBOMEncoding(bytes)?.startsWith("utf-16") === true;

/** Decodes one file, whole or piece by piece. */
export class FileDecoder {
  private readonly path: string;
  private readonly decoder: TextDecoder;

  /** `head` is the start of the file. */
  constructor(path: string, head: Uint8Array, encoding = "utf-8") {
    if (ZIP_SIGNATURE.equals(head.subarray(0, ZIP_SIGNATURE.length))) {
      throw new InputError(`${fileName(path)} is a workbook or an archive; save it as CSV or text`);
    }
    this.path = path;
    this.decoder = new TextDecoder(getBOMEncoding(head) ?? encoding, { fatal: true });
  }

  decode(bytes: Uint8Array, isLast: boolean): string {
    let text: string;
    try {
      text = this.decoder.decode(bytes, { stream: !isLast });
    } catch {
      throw this.refusal("windows-1252");
    }
    if (text.includes("\0")) throw this.refusal("utf-16le");
    return text;
  }

  private refusal(example: string): InputError {
    return new InputError(
      `${fileName(this.path)} is not a text file in ${this.decoder.encoding.toUpperCase()}; save it as UTF-8, or name its encoding, as in --encoding ${example}`,
      { kind: "wrong-encoding" },
    );
  }
}

/** Makes line ends plain. It also drops the Ctrl-Z of DOS editors, and the marks in files that were joined by `cat`. */
export function plainText(text: string): string {
  return text
    .replaceAll("\x1a", "")
    .replaceAll("\ufeff", "")
    .replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)));
}

export function decodeText(bytes: Uint8Array, path: string, encoding?: string): string {
  return plainText(new FileDecoder(path, bytes, encoding).decode(bytes, true));
}

/** Reads a file that is small enough for memory. */
export function readText(path: string, limit?: number, encoding?: string): string {
  return decodeText(readBytes(path, limit), path, encoding);
}
