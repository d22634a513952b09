import { InputError } from "../../games/input-error.ts";
import { flagOf, type Given } from "../input/settings.ts";
import { boardFields, type OpenGame } from "../plan/open-game.ts";

const BOARD_FLAGS = ["tickets", "pegs", "secret", "position"];

/** The board spelled out by flags such as --k and --tickets, if there is one. */
export function boardFromFlags(given: Given, game: OpenGame): unknown {
  const named = BOARD_FLAGS.filter((name) => given[name] !== undefined);
  if (named.length === 0) return undefined;
  const fields = boardFields(game);
  const foreign = named.find((name) => !fields.includes(name));
  if (foreign) throw new InputError(`${flagOf(foreign)} is not a flag of ${game.game.name}`);
  const missing = fields.find((name) => given[name] === undefined);
  if (missing) throw new InputError(`${flagOf(named[0])} needs ${flagOf(missing)} too`);
  return game.rules.readBoard(given);
}
