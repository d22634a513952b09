import { InputError, messageOf, quoted } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import { parseJson } from "../base/json-error.ts";
import { flagOf, type Given, nameOf, textOf } from "../base/settings.ts";
import { readText } from "../base/text-file.ts";

const MAX_BYTES = 2 ** 20;

function readFlags(flags: Given, specs: Options): Given {
  const given: Given = {};
  for (const [flag, value] of Object.entries(flags)) {
    const name = nameOf(flag.replace(/^--/, ""));
    if (Object.hasOwn(given, name)) throw new InputError(`${flagOf(name)} is given more than once`);
    if ([value].flat().includes(null))
      throw new InputError(`${quoted(flag)} is null; give it a value, or leave it out`);
    given[name] =
      (name === "out" && value === false) || specs[name]?.kind === "list"
        ? value
        : textOf(name, Array.isArray(value) ? value.join() : value);
  }
  return given;
}

/** A JSON object of flags, spelled `move-time` or `moveTime`, and perhaps a list of `entrants`. */
export function readConfig(path: string, specs: Options): { words: string[]; given: Given } {
  const text = readText(path, MAX_BYTES);
  try {
    const json = parseJson(text);
    if (typeof json !== "object" || json === null || Array.isArray(json))
      throw new InputError('it must be an object, such as { "boards": 500 }');
    const { entrants = [], ...flags } = json as Given;
    if (!Array.isArray(entrants) || entrants.some((entrant) => typeof entrant !== "string"))
      throw new InputError("entrants must be a list of texts");
    return { words: entrants, given: readFlags(flags, specs) };
  } catch (error) {
    throw new InputError(`${path}${messageOf(error).startsWith("line ") ? "," : ":"} ${messageOf(error)}`);
  }
}
