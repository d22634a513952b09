import { createInterface, type Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { printableLines } from "../base/printable.ts";

/** Questions and answers with a person, or with lines piped in. */
export class Dialogue {
  private readonly output: Writable;
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly echoes: boolean;

  constructor(input: Readable & { isTTY?: boolean }, output: Writable) {
    this.output = output;
    this.echoes = !input.isTTY;
    this.reader = createInterface({ input, crlfDelay: Infinity });
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  say(text: string): void {
    this.output.write(`${printableLines(text)}\n`);
  }

  /** The next line that is not blank, or undefined at the end of input. */
  async ask(prompt: string): Promise<string | undefined> {
    for (;;) {
      this.output.write(`${prompt}> `);
      const { value, done } = await this.lines.next();
      const line = done ? "" : value.trim();
      // A terminal shows what is typed; piped answers are shown here, so that the exchange reads the same.
      if (this.echoes || done) this.say(line);
      if (done) return undefined;
      if (line !== "") return line;
    }
  }

  close(): void {
    this.reader.close();
  }
}
