/** Bytes appended to shared memory. The length is shared too, so it survives the thread that wrote them. */
export class TextBuffer {
  readonly bytes: Buffer;
  /** The same bytes, for handling several at once. */
  readonly words: DataView;
  private readonly used: Int32Array;

  /** It takes `size` bytes from `offset`, which is a multiple of 8. */
  constructor(buffer: ArrayBufferLike, offset: number, size: number) {
    this.used = new Int32Array(buffer, offset, 1);
    this.bytes = Buffer.from(buffer, offset + 8, size - 8);
    this.words = new DataView(buffer, offset + 8, size - 8);
  }

  get length(): number {
    return this.used[0];
  }

  set length(length: number) {
    this.used[0] = length;
  }

  get room(): number {
    return this.bytes.length - this.length;
  }

  append(text: string): void {
    this.length += this.bytes.write(text, this.length);
  }

  text(): string {
    return this.bytes.toString("utf8", 0, this.length);
  }

  view(): Uint8Array {
    return new Uint8Array(this.bytes.buffer, this.bytes.byteOffset, this.length);
  }
}
