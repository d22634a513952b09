import type { Rules } from "../game.ts";

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
/** One of these marks stands before a value of each kind, so that values of different shapes do not run together. */
const MARK = { fraction: -0x5a17c301, text: -0x5a17c302, list: -0x5a17c303, fields: -0x5a17c304, end: -0x5a17c305 };

/** 64 bits that stand for a position: of its `key` if the game has one, or else of all its data. They are never both 0. */
export class StateHash {
  low = 0;
  high = 0;
  private readonly key: Rules["key"];

  constructor({ key }: Rules) {
    this.key = key;
  }

  of(state: unknown): this {
    this.low = 0x243f6a88;
    this.high = 0x13198a2e;
    this.addValue(this.key ? this.key(state) : state);
    this.add(MARK.end);
    this.high |= Number(this.low === 0 && this.high === 0);
    return this;
  }

  /** Each step can be undone, so two inputs meet only by chance. */
  private add(word: number): void {
    let low = Math.imul(this.low ^ word, 0x21f0aaad);
    low ^= low >>> 15;
    let high = Math.imul(this.high ^ low, 0x735a2d97);
    high ^= high >>> 15;
    this.low = (low + high) | 0;
    this.high = high;
  }

  private addText(text: string): void {
    this.add(MARK.text);
    for (let i = 0; i < text.length; i++) this.add(text.charCodeAt(i));
    this.add(MARK.end);
  }

  private addValue(value: unknown): void {
    if (typeof value === "number") {
      // A whole number of 30 bits cannot be taken for a mark.
      if ((value << 2) >> 2 === value) this.add(value);
      else {
        float[0] = value;
        this.add(MARK.fraction);
        this.add(halves[0]);
        this.add(halves[1]);
      }
    } else if (typeof value === "string") this.addText(value);
    else if (typeof value !== "object" || value === null) this.addText(`\0${String(value)}`);
    else if (Array.isArray(value)) {
      this.add(MARK.list);
      for (let i = 0; i < value.length; i++) this.addValue(value[i]);
      this.add(MARK.end);
    } else if (Symbol.iterator in value) this.addValue([...(value as Iterable<unknown>)]);
    else {
      this.add(MARK.fields);
      for (const name in value) {
        this.addText(name);
        this.addValue((value as Record<string, unknown>)[name]);
      }
      this.add(MARK.end);
    }
  }

  get text(): string {
    return `${this.low} ${this.high}`;
  }
}
