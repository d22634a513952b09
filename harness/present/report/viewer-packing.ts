import { deflateSync } from "node:zlib";
import type { Frame } from "./viewer-frames.ts";

/** Frames are compressed about this much JSON at a time. */
const PIECE_BYTES = 100_000;
/** JSON of this share of the room fits it once packed, even if it does not compress at all. */
const SAFE_SHARE = 0.7;
/** Each piece has two quotes and a comma around it. */
const PUNCTUATION_BYTES = 3;

/** Compresses JSON, and writes it in base64. page/viewer-frames.js unpacks it. */
export const pack = (json: string) => deflateSync(json).toString("base64");

export interface PackedFrames {
  pieces: string[];
  bytes: number;
  moveCount: number;
  isWhole: boolean;
}

/** Packs as many frames as fit. The pieces get smaller as the room does, so hardly any frame is made in vain. */
export function packFrames(frames: Iterator<Frame>, room: number): PackedFrames {
  const packed: PackedFrames = { pieces: [], bytes: 0, moveCount: 0, isWhole: false };
  while (!packed.isWhole) {
    const limit = Math.min(PIECE_BYTES, SAFE_SHARE * (room - packed.bytes));
    const texts: string[] = [];
    let bytes = 0;
    let moveCount = 0;
    let next: IteratorResult<Frame>;
    do {
      next = frames.next();
      if (next.done) break;
      const text = JSON.stringify(next.value);
      texts.push(text);
      bytes += Buffer.byteLength(text);
      if (next.value.kind === "move") moveCount++;
    } while (bytes < limit);

    if (texts.length > 0) {
      const piece = pack(`[${texts.join(",")}]`);
      if (packed.bytes + piece.length + PUNCTUATION_BYTES > room) break;
      packed.pieces.push(piece);
      packed.bytes += piece.length + PUNCTUATION_BYTES;
      packed.moveCount += moveCount;
    }
    packed.isWhole = next.done === true;
  }
  return packed;
}
