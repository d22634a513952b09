import { InputError } from "../../games/input-error.ts";
import { messageOf } from "../base/errors.ts";
import { type Given, nameOf, textOf } from "../base/settings.ts";
import { readText } from "../base/text-file.ts";

const MAX_BYTES = 2 ** 20;

/** A JSON object of flags, spelled `move-time` or `moveTime`, and perhaps a list of `entrants`. */
export function readConfig(path: string): { words: string[]; given: Given } {
  const text = readText(path, "matter", MAX_BYTES);
  try {
    const json: unknown = JSON.parse(text);
    if (typeof json !== "object" || json === null || Array.isArray(json))
      throw new Error('it must be an object, such as { "boards": 500 }');
    const { entrants = [], ...flags } = json as Given;
    if (!Array.isArray(entrants) || entrants.some((entrant) => typeof entrant !== "string"))
      throw new Error("entrants must be a list of texts");
    const given = Object.entries(flags).map(([flag, value]) => {
      const name = nameOf(flag.replace(/^--/, ""));
      return [name, textOf(name, Array.isArray(value) ? value.join() : (value ?? undefined))];
    });
    return { words: entrants, given: Object.fromEntries(given) };
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? "" : `, line ${text.slice(0, Number(position)).split("\n").length}`;
    // Node's message quotes the text around the mistake, which may be the queue's password.
    throw new InputError(
      `${path}${line}: ${error instanceof SyntaxError ? "this is not valid JSON" : messageOf(error)}`,
    );
  }
}
