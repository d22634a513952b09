import type { Definition, OptionValues } from "../definition.ts";
import type { Boards, Game, GameParts, Rules, Trait, Views } from "../game.ts";
import { BrokenGame, InputError, messageOf, quoted, within } from "../input-error.ts";
import { copyOf, copyOfView } from "../plain-data.ts";
import { checkedNumber, checkedRules } from "./checked-rules.ts";
import { givenBoards } from "./given-boards.ts";
import { guard, guarded } from "./guard.ts";
import { checkShape, hides, membersOf, optionOf, playerRange } from "./members.ts";
import { ownSolver, perfectPlayOf } from "./perfect-play.ts";
import { Search } from "./search.ts";
import { usualDisplay } from "./usual-display.ts";
import { usualNotation } from "./usual-notation.ts";

const MAX_MOVES = 100_000;

type Settings = OptionValues<Record<string, unknown>>;

/** Copies what the game's function `source` returned, and blames that function if it cannot be copied. */
function copied<T>({ name }: Definition, source: string, value: T, copy = copyOf): T {
  try {
    return copy(value);
  } catch (error) {
    throw new BrokenGame(`the game ${name}: ${source} must give plain data, but ${messageOf(error)}`);
  }
}

function traitOf(
  game: Definition,
  name: string,
  of: (board: unknown, options: Settings) => unknown,
  options: Settings,
): Trait<unknown> {
  const measure = (board: unknown) => {
    const value = of(copyOf(board), options);
    if (typeof value !== "number" && typeof value !== "boolean") throw new Error("it must return a number");
    return Number(value);
  };
  return { of: guard(game.name, "traits", measure, `the trait ${name}`), bands: [], isOpenEnded: true };
}

function boardsOf(game: Definition, options: Settings): Boards {
  const { readBoard } = game;
  return {
    source: { draw: (random) => game.board(random, options) },
    start: (board) => game.start(copied(game, "board()", board), options),
    maxMoves: () => game.maxMoves ?? MAX_MOVES,
    record: (board) => ({ position: JSON.stringify(board) }),
    read(record) {
      if (typeof record.position !== "string") return record.position ?? record;
      try {
        return JSON.parse(record.position);
      } catch {
        throw new InputError(`the position ${quoted(record.position)} is not JSON`);
      }
    },
    ...givenBoards((random) => game.board(random, options), readBoard && ((text) => readBoard(text, options))),
    hasNotation: readBoard !== undefined,
    isJsonValue: true,
    traits: Object.fromEntries(
      Object.entries(game.traits ?? {}).map(([name, of]) => [name, traitOf(game, name, of, options)]),
    ),
    shrink: game.shrink,
  };
}

function viewsOf(game: Definition): Views {
  const { view } = game;
  const setup = game.setup ?? ((board) => (hides(game) ? {} : board));
  const [setupSource, viewSource] = [game.setup ? "setup()" : "board()", view ? "view()" : "start() and play()"];
  return {
    setup: (board, seat) => copied(game, setupSource, setup(board, seat)),
    hasOwnSetup: game.setup !== undefined,
    hides: hides(game),
    view: (state, seat) => copied(game, viewSource, view ? view(state, seat) : state, copyOfView),
  };
}

function solverOf(game: Definition, rules: Rules, boards: Boards): Pick<GameParts, "solve" | "search"> {
  const { name, solve } = game;
  if (!solve) return {};
  if (solve !== "search") {
    return {
      solve(board) {
        const ownValueOf = guard(name, "solve", solve(copyOf(board)));
        const checkedValueOf = (state: unknown) =>
          checkedNumber(name, "the function that solve() gives", ownValueOf(state));
        return perfectPlayOf(game, rules, ownSolver(game, rules, checkedValueOf));
      },
    };
  }
  const search = new Search(game, rules);
  const perfectPlay = perfectPlayOf(game, rules, search);
  return {
    search,
    solve(board) {
      // The board is searched now, so that the time is not charged to the first player who asks.
      perfectPlay.value(boards.start(board));
      return perfectPlay;
    },
  };
}

function usualEntrants(game: Definition): string[] {
  if (!game.moves || hides(game)) return [];
  return game.solve ? ["random", "optimal"] : ["random"];
}

function partsOf(members: Definition, options: Settings): GameParts {
  const game = guarded(members);
  const { players } = game;
  const playTakesRandom = members.play.length > 2;
  const rules = { ...checkedRules(game), hasChance: game.chance !== undefined || playTakesRandom };
  const boards = boardsOf(game, options);
  return {
    players,
    rules,
    boards,
    views: viewsOf(game),
    notation: usualNotation(game, rules.moves),
    display: usualDisplay(game, rules, (members.draw?.length ?? 0) > 1),
    measure: {
      best: players === 1 && game.best === "lowest" ? "lowest" : "highest",
      ...(players > 1 && game.best === "lowest" && { asksForLowest: true }),
      unit: game.unit ?? "points",
      rankBy: game.rankBy,
    },
    entrants: game.entrants ?? usualEntrants(game),
    ...solverOf(game, rules, boards),
  };
}

export const POSITION_FLAG = { name: "position", describe: "Any other game: the board as JSON" };

/** Tells whether a game is written in full, as tickets and Hanoi are. A user's game may be written so too. */
const isInParts = (game: unknown): game is Game =>
  typeof (game as Game | undefined)?.create === "function" && !("play" in (game as Game));

/** Fills in all that a definition may leave out. */
export function completeGame(definition: unknown): Game {
  if (isInParts(definition)) return definition;
  const members = membersOf(definition);
  checkShape(members);
  const { name, describe = "" } = members;
  const [least, most] = playerRange(members);
  const isRange = Array.isArray(members.players);
  const choice = {
    players: { default: least, min: least, max: most, whole: true, describe: `Players in a game, ${least} to ${most}` },
  };
  const declared = Object.entries({ ...members.options, ...(isRange && choice) });
  return {
    name,
    describe,
    players: least,
    options: Object.fromEntries(declared.map(([option, spec]) => [option, optionOf(option, spec)])),
    create(given) {
      const players = isRange ? Number(given.players) : least;
      const options = { players, ...given };
      const chosen = {
        ...members,
        ...membersOf(guarded({ ...members, players }).withOptions?.(options) ?? {}),
        name,
        players,
      };
      within(`the game ${name}`, () => checkShape(chosen));
      return partsOf(chosen, options);
    },
    boardFlag: POSITION_FLAG,
  };
}
