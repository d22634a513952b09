// Copying and comparing the values of a user's game. structuredClone and isDeepStrictEqual would cost many times
// what a typical move does. Tests hold both to the same results.
import { isDeepStrictEqual } from "node:util";

/** Up to this many objects, looking through a list is quicker than hashing. */
const FEW = 24;

/** A list may have named fields too. Looking for them is slow, so it stops once this many lists have had none. */
let listsToSearch = 5000;

/** One deep copy. An object that is met twice is copied once, so that shared parts stay shared. */
class Copier {
  /** Originals, each followed by its copy. */
  private readonly few: object[] = [];
  private many: Map<object, object> | undefined;

  private remember<T extends object>(original: object, copy: T): T {
    if (this.few.length < 2 * FEW) this.few.push(original, copy);
    else {
      this.many ??= new Map();
      this.many.set(original, copy);
    }
    return copy;
  }

  copy(value: object): object {
    const { few } = this;
    if (typeof value === "function") throw new Error("a function cannot be copied");
    for (let i = 0; i < few.length; i += 2) if (few[i] === value) return few[i + 1];
    return this.many?.get(value) ?? (Array.isArray(value) ? this.list(value) : this.fields(value));
  }

  private list(list: unknown[]): object {
    const copy = this.remember(list, list.length === 0 ? [] : list.slice());
    for (let i = 0; i < copy.length; i++) {
      const item = copy[i];
      if (isShared(item)) copy[i] = this.copy(item);
    }
    if (listsToSearch > 0) this.copyNamed(list, copy);
    return copy;
  }

  private copyNamed(list: object, copy: object): void {
    listsToSearch--;
    for (const [name, field] of Object.entries(list).filter(([key]) => !/^\d+$/.test(key))) {
      listsToSearch = Infinity;
      Object.assign(copy, { [name]: isShared(field) ? this.copy(field) : field });
    }
  }

  private fields(value: object): object {
    const prototype = Object.getPrototypeOf(value);
    const isPlain = prototype === Object.prototype;
    if (!isPlain && Object.prototype.toString.call(value) !== "[object Object]") {
      return this.remember(value, structuredClone(value));
    }
    const copy: Record<string, unknown> = this.remember(value, { ...value });
    for (const name in copy) {
      const field = copy[name];
      if (isShared(field) && Object.hasOwn(copy, name)) copy[name] = this.copy(field);
    }
    return isPlain ? copy : Object.setPrototypeOf(copy, prototype);
  }
}

/** Whether two holders of this value could change it for each other. */
const isShared = (value: unknown): value is object =>
  typeof value !== "number" && ((typeof value === "object" && value !== null) || typeof value === "function");

/** Like structuredClone, except that an instance keeps its class. */
export function copyOf<T>(value: T): T {
  return isShared(value) ? (new Copier().copy(value) as T) : value;
}

/** Copies a list of numbers and texts. Returns undefined for anything else. */
function copyFlatList(list: object): unknown[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const copy = new Array<unknown>(list.length);
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (item === undefined || isShared(item)) return undefined;
    copy[i] = item;
  }
  return copy;
}

/**
 * Returns the same copy as `copyOf`, but is quicker for the usual view: a plain object of numbers, texts and at most two
 * flat lists. Only views come through here, so V8 can also specialise this code for their shape.
 */
export function copyOfView<T>(view: T): T {
  if (listsToSearch > 0 || typeof view !== "object" || view?.constructor !== Object) return copyOf(view);
  // The test of `constructor` is not enough, since that may be inherited. It comes first because V8 then knows the
  // object's shape, which makes this exact test cheap.
  if (Object.getPrototypeOf(view) !== Object.prototype) return copyOf(view);
  const copy = { ...view };
  let lists = 0;
  let lastList: unknown;
  for (const name in view) {
    const field = view[name];
    if (!isShared(field)) continue;
    // Two fields that hold the same list must do so in the copy too. With at most two lists, one comparison tells.
    const list = lists < 2 && field !== lastList ? copyFlatList(field) : undefined;
    if (list === undefined) return copyOf(view);
    copy[name] = list as never;
    lastList = field;
    lists++;
  }
  return copy;
}

/** Whether two values hold the same data, whatever their classes and the order of their fields. */
export function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || one === null || other === null) return false;
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!(Array.isArray(one) && Array.isArray(other) && one.length === other.length)) return false;
    for (let i = 0; i < one.length; i++) if (!isSame(one[i], other[i])) return false;
    return true;
  }
  const [mine, theirs] = [one, other] as Record<string, unknown>[];
  const names = Object.keys(mine);
  for (const name of names) if (!(isSame(mine[name], theirs[name]) && Object.hasOwn(theirs, name))) return false;
  // A map, a set or a date has no fields to go by.
  return names.length > 0 ? names.length === Object.keys(theirs).length : isDeepStrictEqual(one, other);
}

/** States may hold functions or classes of their own, so they are told apart by what JSON keeps of them. */
export const looksSame = (one: unknown, other: unknown) => isSame(one, other) || jsonOf(one) === jsonOf(other);

/** Undefined for a value that JSON cannot hold. */
export function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

/** Undefined for a text that is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
