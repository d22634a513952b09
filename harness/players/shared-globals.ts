/** What the referee, the games and the built-in strategies rely on, in a thread that they share with modules. */
const HOLDERS: Record<string, object> = {
  ...{ Math, JSON, Number, Object, Array, String, Reflect, Atomics, Promise },
  ...Object.fromEntries(
    [Array, String, Number, Map, Set, RegExp, Promise, Function, Object].map((kind) => [
      `${kind.name}.prototype`,
      kind.prototype,
    ]),
  ),
  "TypedArray.prototype": Object.getPrototypeOf(Int32Array.prototype),
};

const MEMBERS = Object.entries(HOLDERS).flatMap(([owner, holder]) =>
  Object.entries(Object.getOwnPropertyDescriptors(holder))
    // Nothing of ours uses Math.random, and bots do seed it.
    .filter(([name, { value }]) => typeof value === "function" && !(holder === Math && name === "random"))
    .map(([name, { value }]) => ({ path: `${owner}.${name}`, holder: holder as Record<string, unknown>, name, value })),
);

/** Puts back any of them that has been replaced, and returns the name of the first. */
export function restoreGlobals(): string | undefined {
  let first: string | undefined;
  for (let i = 0; i < MEMBERS.length; i++) {
    const { path, holder, name, value } = MEMBERS[i];
    if (holder[name] === value) continue;
    holder[name] = value;
    first ??= path;
  }
  return first;
}
