const KEPT = 4096;

/** The end of a stream of text, however long the stream. */
export class Tail {
  #text = "";

  add(text: string): void {
    this.#text += text.length > KEPT ? text.slice(-KEPT) : text;
    // A slice would keep the whole of its parent alive; a round trip through a buffer does not.
    if (this.#text.length > 4 * KEPT) this.#text = Buffer.from(this.text).toString();
  }

  get text(): string {
    return this.#text.slice(-KEPT);
  }

  take(): string {
    const { text } = this;
    this.#text = "";
    return text;
  }
}
