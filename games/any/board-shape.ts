// A user's game declares no type for its boards, so the boards that it draws serve as examples of one.

import { InputError } from "../input-error.ts";
import { jsonOf } from "../plain-data.ts";
import { type Random, seededRandom } from "../random.ts";

/** A board is refused only after the larger number of examples, since some types may be rare. */
export const FIRST_EXAMPLES = 10;
export const ALL_EXAMPLES = 200;

type JsonType = "text" | "a number" | "true or false" | "a list" | "an object" | "null";

function typeOf(value: unknown): JsonType {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return "text";
  if (typeof value === "number") return "a number";
  if (typeof value === "boolean") return "true or false";
  return Array.isArray(value) ? "a list" : "an object";
}

export const isObject = (value: unknown): value is Record<string, unknown> => typeOf(value) === "an object";

/** All that the examples have held in one place. The items of a list count as one place. */
export class BoardShape {
  readonly types = new Set<JsonType>();
  readonly fields = new Map<string, BoardShape>();
  private items: BoardShape | undefined;
  private examples = 0;

  learn(value: unknown): void {
    this.examples++;
    this.types.add(typeOf(value));
    if (Array.isArray(value)) {
      for (const item of value) {
        this.items ??= new BoardShape();
        this.items.learn(item);
      }
    } else if (isObject(value)) {
      for (const [name, field] of Object.entries(value)) {
        const shape = this.fields.get(name) ?? new BoardShape();
        this.fields.set(name, shape);
        shape.learn(field);
      }
    }
  }

  /** The fields that every example has. */
  get requiredFields(): string[] {
    return [...this.fields].filter(([, field]) => field.examples === this.examples).map(([name]) => name);
  }

  /** Throws an InputError that names the first place whose type is unlike the examples'. */
  check(value: unknown, path = ""): void {
    const type = typeOf(value);
    // A place that was always null says nothing of what it may hold.
    const isUnknown = this.types.size === 1 && this.types.has("null");
    if (!this.types.has(type) && !isUnknown) {
      const place = path === "" ? "the board" : `the field ${path}`;
      throw new InputError(`${place} is ${type}, but in the game's own boards it is ${[...this.types].join(" or ")}`);
    }
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.items?.check(item, `${path}[${index}]`);
    } else if (isObject(value)) {
      for (const [name, field] of Object.entries(value)) {
        this.fields.get(name)?.check(field, path === "" ? name : `${path}.${name}`);
      }
    }
  }
}

/** Draws a game's own boards as they are needed, and learns their shape. */
export class ExampleBoards {
  private readonly shape = new BoardShape();
  private readonly draw: (random: Random) => unknown;
  private drawn = 0;

  constructor(draw: (random: Random) => unknown) {
    this.draw = draw;
  }

  /** Returns the shape of at least this many boards. It is always the same object. */
  shapeAfter(count: number): BoardShape {
    while (this.drawn < count) {
      const board = this.draw(seededRandom(1, ++this.drawn));
      this.shape.learn(JSON.parse(jsonOf(board) ?? "null"));
    }
    return this.shape;
  }
}
