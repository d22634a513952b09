const CLASSES = [Array, String, Number, Map, Set, RegExp, Promise, Function, Object];

/**
 * The referee, the games and the built-in strategies rely on the functions of these objects. A user's module runs in
 * the same thread, and could replace them.
 */
const HOLDERS: Record<string, object> = {
  Math,
  JSON,
  Number,
  Object,
  Array,
  String,
  Reflect,
  Atomics,
  Promise,
  ...Object.fromEntries(CLASSES.map(({ name, prototype }) => [`${name}.prototype`, prototype])),
  "TypedArray.prototype": Object.getPrototypeOf(Int32Array.prototype),
};

interface Member {
  /** A message calls the function by this name, such as "Math.floor". */
  path: string;
  holder: Record<string, unknown>;
  name: string;
  original: unknown;
}

function listMembers(): Member[] {
  const members: Member[] = [];
  for (const [holderName, holder] of Object.entries(HOLDERS)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value !== "function") continue;
      // Bots replace Math.random in order to seed it. That is harmless, because turneu never uses it.
      if (holder === Math && name === "random") continue;
      members.push({ path: `${holderName}.${name}`, holder: holder as Member["holder"], name, original: value });
    }
  }
  return members;
}

const MEMBERS = listMembers();

/**
 * Puts back every function that has been replaced, and returns the name of the first. The loop uses an index, because
 * the array methods themselves may have been replaced.
 */
export function restoreGlobals(): string | undefined {
  let first: string | undefined;
  for (let i = 0; i < MEMBERS.length; i++) {
    const { path, holder, name, original } = MEMBERS[i];
    if (holder[name] === original) continue;
    holder[name] = original;
    first ??= path;
  }
  return first;
}
