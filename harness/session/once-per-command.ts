import type { Assets } from "../base/assets.ts";

/** Remembers values for as long as a command lasts. A command is known by its assets. */
export class OncePerCommand<Value> {
  private readonly byCommand = new WeakMap<Assets, Map<string, Value>>();

  /** Returns the value that this command has under the key, and makes it first if there is none. */
  get(assets: Assets, key: string, make: () => Value): Value {
    const values = this.byCommand.get(assets) ?? new Map<string, Value>();
    const value = values.get(key) ?? make();
    this.byCommand.set(assets, values.set(key, value));
    return value;
  }
}
