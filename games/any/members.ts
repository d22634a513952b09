import type { GameDefinition, OptionSpec } from "../definition.ts";
import { MAX_PLAYERS, RANK_BY } from "../game.ts";
import { InputError } from "../input-error.ts";
import type { Option } from "../options.ts";
import { onOrOff, realNumber, wholeNumber } from "../options.ts";

const REQUIRED = ["board", "start", "turn", "play", "score"] as const;
const OPTIONAL = [
  "moves",
  "check",
  "chance",
  "evaluate",
  "clone",
  "key",
  "setup",
  "view",
  "moveText",
  "setupText",
  "viewText",
  "draw",
  "picture",
  "describeMove",
  "solve",
  "shrink",
  "readBoard",
  "withOptions",
] as const;
export const FUNCTIONS = [...REQUIRED, ...OPTIONAL] as const;
const FACTS = [
  "name",
  "describe",
  "players",
  "options",
  "hidden",
  "howToMove",
  "best",
  "unit",
  "rankBy",
  "maxMoves",
  "entrants",
  "traits",
] as const;

/** The members of a definition as a plain object. Methods of a class count too. */
export function membersOf(given: unknown): Partial<GameDefinition> {
  if (typeof given !== "object" || given === null)
    throw new InputError("its default export must be defineGame({ ... })");
  const members = [...FUNCTIONS, ...FACTS]
    .filter((name) => name in given)
    .map((name) => {
      const member: unknown = Reflect.get(given, name);
      return [name, typeof member === "function" ? member.bind(given) : member];
    });
  return Object.fromEntries(members);
}

export const playerRange = ({ players }: Partial<GameDefinition>) =>
  (Array.isArray(players) ? players : [players, players]) as number[];

export function checkShape(game: Partial<GameDefinition>): asserts game is GameDefinition {
  if (typeof game.name !== "string" || !/^\S+$/.test(game.name)) throw new InputError("the game needs a one-word name");
  const [least, most] = playerRange(game);
  if (![least, most].every(Number.isInteger) || least < 1 || least > most || most > MAX_PLAYERS) {
    throw new InputError(`players must be a number from 1 to ${MAX_PLAYERS}, or a range such as [2, 4]`);
  }
  if (game.solve && least > 2)
    throw new InputError("solve is for one player or two, since among more no play is perfect");
  const missing = REQUIRED.find((name) => typeof game[name] !== "function");
  if (missing) throw new InputError(`the game has no ${missing}() function`);
  if (!game.moves && !game.check) throw new InputError("the game needs moves() or check()");
  if (game.rankBy !== undefined && !RANK_BY.includes(game.rankBy))
    throw new InputError(`rankBy must be one of ${RANK_BY.join(", ")}`);
  if (game.solve && !game.moves) throw new InputError("a game with solve() needs moves()");
  if (game.solve && typeof game.solve !== "function" && game.solve !== "search")
    throw new InputError('solve must be a function, or "search"');
  if (game.solve === "search" && hides(game)) {
    const way = game.hidden ? "" : " (if view() hides nothing, say hidden: false)";
    throw new InputError(
      `solve: "search" is for open games, and would rate moves by what view() hides from their players${way}`,
    );
  }
  const oddTrait = Object.entries(game.traits ?? {}).find(([, trait]) => typeof trait !== "function");
  if (oddTrait) throw new InputError(`the trait ${oddTrait[0]} must be a function from a board to a number`);
  if (game.hidden === true && !game.view)
    throw new InputError("a hidden game needs view(), or every seat would be shown the state");
}

/** A game with a `view` is taken to hide something unless it says otherwise, since showing too little does the less harm. */
export const hides = ({ hidden, view }: Partial<GameDefinition>) => view !== undefined && hidden !== false;

const LARGE = 1e15;

export function optionOf(name: string, declared: unknown): Option {
  const isSpec = typeof declared === "object" && declared !== null;
  const spec = (isSpec ? declared : { default: declared }) as OptionSpec<unknown>;
  const {
    default: value,
    describe = `An option of this game (${typeof value})`,
    min = -LARGE,
    max = LARGE,
    whole,
  } = spec;
  const option = { describe, default: String(value) };
  if (typeof value === "number") return { ...option, parse: (whole ? wholeNumber : realNumber)(min, max) };
  if (typeof value === "boolean") return { ...option, kind: "switch", parse: onOrOff };
  if (typeof value === "string") return { ...option, parse: String };
  throw new InputError(`the option ${name} must be a number, a string or a boolean, or have one as its default`);
}
