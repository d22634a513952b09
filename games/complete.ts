import type { GameDefinition } from "./definition.ts";
import type { Game, GameParts, PerfectPlay } from "./game.ts";
import { RANK_BY } from "./game.ts";
import { BrokenGame, InputError, messageOf, quoted } from "./input-error.ts";
import { type Option, onOrOff, realNumber } from "./options.ts";
import { copyOf } from "./plain-data.ts";
import { usualNotation } from "./usual-notation.ts";

const REQUIRED = ["board", "start", "turn", "play", "score"] as const;
const FUNCTIONS = [...REQUIRED, "moves", "setup", "view", "moveText", "draw", "solve", "shrink"] as const;
const MAX_MOVES = 100_000;
/** Fractional scores added up in two orders differ in their last bits, and that is no mistake. */
const ROUNDING = 1e-12;

function checkShape(given: unknown): asserts given is GameDefinition {
  const game = given as Partial<GameDefinition> | null | undefined;
  if (typeof game !== "object" || game === null) throw new InputError("its default export must be defineGame({ ... })");
  if (typeof game.name !== "string" || !/^\S+$/.test(game.name)) throw new InputError("the game needs a one-word name");
  if (game.players !== 1 && game.players !== 2) throw new InputError("players must be 1 or 2");
  const missing = REQUIRED.find((name) => typeof game[name] !== "function");
  if (missing) throw new InputError(`the game has no ${missing}() function`);
  if (!game.moves && !game.check) throw new InputError("the game needs moves() or check()");
  if (game.rankBy !== undefined && !RANK_BY.includes(game.rankBy))
    throw new InputError(`rankBy must be one of ${RANK_BY.join(", ")}`);
  if (game.solve && !game.moves) throw new InputError("a game with solve() needs moves()");
}

function optionLike(name: string, value: unknown): Option {
  const spec = { describe: `An option of this game (${typeof value})`, default: String(value) };
  if (typeof value === "number") return { ...spec, parse: realNumber(-1e15, 1e15) };
  if (typeof value === "boolean") return { ...spec, kind: "switch", parse: onOrOff };
  if (typeof value === "string") return { ...spec, parse: String };
  throw new InputError(`the option ${name} must be a number, a string or a boolean`);
}

/** A mistake in the game's own code is bad input, and must say which function made it. Methods of a class count too. */
function blameOnFailure(game: GameDefinition): GameDefinition {
  const guarded = FUNCTIONS.flatMap((name) => {
    const member: Member | undefined = game[name];
    return typeof member === "function" ? [[name, guard(`${game.name}: ${name}()`, member.bind(game))]] : [];
  });
  const { name, describe, players, options, best, unit, rankBy, maxMoves } = game;
  const facts = { name, describe, players, options, best, unit, rankBy, maxMoves };
  return { ...facts, ...Object.fromEntries(guarded), check: game.check?.bind(game) };
}

type Member<A = never, B = never, Result = unknown> = (first: A, second: B) => Result;

function guard<A, B, Result>(name: string, call: Member<A, B, Result>) {
  return (first: A, second?: B): Result => {
    try {
      const result = call(first, second as B);
      if (result === undefined) throw new Error("it returned nothing");
      if (typeof result === "number" && !Number.isFinite(result)) throw new Error(`it returned ${result}`);
      return result;
    } catch (error) {
      throw new BrokenGame(`the game ${name} failed: ${messageOf(error)}`);
    }
  };
}

function perfectPlay(game: GameDefinition, board: unknown, moves: (state: unknown) => readonly unknown[]) {
  const outlook = guard(`${game.name}: solve()`, game.solve?.(copyOf(board)) as (state: unknown) => number);
  const ending = (state: unknown) => game.score(state, 0) - (game.players === 2 ? game.score(state, 1) : 0);
  const result = (state: unknown) => (game.turn(state) === null ? ending(state) : outlook(state));
  const forMover = (state: unknown, value: number) => (game.turn(state) === 1 ? 0 - value : value);
  const valueAfter = (state: unknown, move: unknown) => forMover(state, result(game.play(copyOf(state), move)));
  return {
    value: (state) => forMover(state, result(state)),
    regret(state, move) {
      const value = forMover(state, result(state));
      const lost = Math.abs(value - valueAfter(state, move));
      return lost > ROUNDING * Math.max(1, Math.abs(value)) ? lost : 0;
    },
    best(state) {
      const sign = game.players === 1 && game.best === "lowest" ? -1 : 1;
      const rated = moves(state).map((move) => ({ move, worth: sign * valueAfter(state, move) }));
      return rated.reduce((best, next) => (next.worth > best.worth ? next : best)).move;
    },
  } satisfies PerfectPlay<unknown, unknown>;
}

function completeParts(game: GameDefinition, options: Record<string, unknown>): GameParts {
  const { name, players, setup, view, moves: listed } = game;
  const copied = <T>(source: string, value: T): T => {
    try {
      return copyOf(value);
    } catch (error) {
      throw new BrokenGame(`the game ${name}: ${source} must give plain data, but ${messageOf(error)}`);
    }
  };
  const moves =
    listed &&
    ((state: unknown) => {
      const legal = listed(state);
      if (legal.length === 0) throw new BrokenGame(`the game ${name} has no moves, yet turn() says it goes on`);
      return legal;
    });
  const [setupSource, viewSource] = [setup ? "setup()" : "board()", view ? "view()" : "start() and play()"];

  return {
    rules: {
      turn(state) {
        const seat = game.turn(state);
        if (seat === null || seat === 0 || (seat === 1 && players === 2)) return seat;
        throw new BrokenGame(`the game ${name}: turn() returned ${String(seat)}, which is no seat and not null`);
      },
      moves,
      play: game.play,
      score: (state, seat) => Number(game.score(state, seat)),
    },
    boards: {
      source: { draw: (random) => game.board(random, options) },
      start: (board) => game.start(copied("board()", board)),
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
      isPublic: true,
      traits: {},
      shrink: game.shrink,
    },
    views: {
      setup: (board, seat) => copied(setupSource, setup ? setup(board, seat) : board),
      hasOwnSetup: setup !== undefined,
      view: (state, seat) => copied(viewSource, view ? view(state, seat) : state),
    },
    notation: usualNotation(game, moves),
    display: {
      draw: game.draw ?? ((state) => JSON.stringify(view ? view(state, game.turn(state) ?? 0) : state)),
      drawFor: view && ((state, seat) => JSON.stringify(view(state, seat))),
      drawsEveryMove: true,
      howToMove: "Type a move.",
    },
    measure: {
      best: players === 1 && game.best === "lowest" ? "lowest" : "highest",
      unit: game.unit ?? "points",
      rankBy: game.rankBy,
    },
    entrants: moves && !view ? ["random", ...(game.solve ? ["optimal"] : [])] : [],
    solve: game.solve && moves && ((board) => perfectPlay(game, board, moves)),
  };
}

export const POSITION_FLAG = { name: "position", describe: "Your own game: the board as JSON" };

/** The built-in games have no privileges: a user's may be written in the same way. */
const isInParts = (game: unknown): game is Game =>
  typeof (game as Game | undefined)?.create === "function" && !("play" in (game as Game));

/** Fills in all that a user's definition may leave out, giving a game like the built-in ones. */
export function completeGame(definition: unknown): Game {
  if (isInParts(definition)) return definition;
  checkShape(definition);
  const game = blameOnFailure(definition);
  return {
    name: game.name,
    describe: game.describe ?? "",
    players: game.players,
    options: Object.fromEntries(
      Object.entries(game.options ?? {}).map(([name, value]) => [name, optionLike(name, value)]),
    ),
    create: (options) => completeParts(game, options),
    boardFlag: POSITION_FLAG,
  };
}
