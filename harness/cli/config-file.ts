import { InputError, kindOf, messageOf, quoted, within } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import { parseJson } from "../base/parse-json.ts";
import { flagOf, nameOf } from "../base/settings.ts";
import { readText } from "../base/text-file.ts";
import { type Input, textOf } from "../session/input.ts";

const MAX_BYTES = 2 ** 20;

export interface Config {
  words: string[];
  input: Input;
}

function inputOf(flags: Input, specs: Options): Input {
  const input: Input = {};
  for (const [flag, value] of Object.entries(flags)) {
    const name = nameOf(flag.replace(/^--/, ""));
    if (Object.hasOwn(input, name)) throw new InputError(`${flagOf(name)} is given more than once`);
    if ([value].flat().includes(null))
      throw new InputError(`${quoted(flag)} is null; give it a value, or leave it out`);
    // Values become text, as on the command line, except for lists and for the `false` that stands for --no-out.
    const staysAsItIs = (name === "out" && value === false) || specs[name]?.kind === "list";
    input[name] = staysAsItIs ? value : textOf(name, Array.isArray(value) ? value.join() : value);
  }
  return input;
}

function configOf(json: unknown, specs: Options): Config {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    throw new InputError('it must be an object, such as { "boards": 500 }');
  }
  const { entrants = [], ...flags } = json as Input;
  if (!Array.isArray(entrants) || entrants.some((entrant) => typeof entrant !== "string")) {
    throw new InputError("entrants must be a list of strings");
  }
  return { words: entrants, input: inputOf(flags, specs) };
}

/** JSON is always Unicode, so --encoding is for the files that the flags name, and not for this one. */
function readJsonText(path: string): string {
  try {
    return readText(path, MAX_BYTES);
  } catch (error) {
    throw kindOf(error) === "wrong-encoding"
      ? new InputError(`${path} is not in UTF-8, as JSON must be; save it as UTF-8`)
      : error;
  }
}

/** Reads a JSON object of flags, spelled `move-time` or `moveTime`, which may also have a list of `entrants`. */
export function readConfig(path: string, specs: Options): Config {
  const text = readJsonText(path);
  let json: unknown;
  try {
    json = parseJson(text);
  } catch (error) {
    throw new InputError(`${path}, ${messageOf(error)}`);
  }
  return within(path, () => configOf(json, specs));
}
