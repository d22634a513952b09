import { InputError } from "../../games/input-error.ts";

const SPACE = /[ \t\r\n]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string
const STRING = /"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Where a text stops being JSON, counting lines from 1. V8's own message often does not say. */
function jsonErrorOf(text: string, next: string): { line: number; expected: string } {
  const open: string[] = [];
  let at = 0;
  const take = (token: RegExp | string): boolean => {
    SPACE.lastIndex = at;
    SPACE.test(text);
    const from = SPACE.lastIndex;
    if (typeof token !== "string") token.lastIndex = from;
    const matches = typeof token === "string" ? text.startsWith(token, from) : token.test(text);
    if (matches) at = typeof token === "string" ? from + token.length : token.lastIndex;
    return matches;
  };
  const failure = (expected: string) => {
    const next = text.slice(at).search(/\S/);
    return { line: text.slice(0, at + Math.max(next, 0)).split("\n").length, expected };
  };

  for (;;) {
    if (open.at(-1) === "}" && !take(STRING)) return failure("a name in double quotes");
    if (open.at(-1) === "}" && !take(":")) return failure("a colon");
    const closing = take("{") ? "}" : take("[") ? "]" : undefined;
    if (closing && !take(closing)) {
      open.push(closing);
      continue;
    }
    if (!closing && !take(STRING) && !take(LITERAL)) return failure("a value");
    while (open.length > 0 && take(open[open.length - 1])) open.pop();
    if (open.length === 0) return failure(next);
    if (!take(",")) return failure(`a comma or ${open.at(-1)}`);
  }
}

/** Like JSON.parse, with an InputError that names the line. It quotes nothing, since the text may hold a password.
 * `next` is what should follow a whole value. */
export function parseJson(text: string, firstLine = 1, next = "nothing more"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const { line, expected } = jsonErrorOf(text, next);
    throw new InputError(`line ${firstLine + line - 1}: this is not valid JSON; ${expected} should come here`);
  }
}
