import { isDeepStrictEqual } from "node:util";
import type { GameDefinition } from "./definition.ts";
import type { Game, PerfectPlay, Rules } from "./game.ts";
import { BrokenGame, InputError, quoted } from "./input-error.ts";
import { type Option, onOrOff, realNumber } from "./options.ts";

const REQUIRED = ["board", "start", "turn", "play", "score"] as const;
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
  if (game.solve && !game.moves) throw new InputError("a game with solve() needs moves()");
}

function optionLike(name: string, value: unknown): Option {
  const spec = { describe: `An option of this game (${typeof value})`, default: String(value) };
  if (typeof value === "number") return { ...spec, parse: realNumber(-1e15, 1e15) };
  if (typeof value === "boolean") return { ...spec, kind: "switch", parse: onOrOff };
  if (typeof value === "string") return { ...spec, parse: String };
  throw new InputError(`the option ${name} must be a number, a string or a boolean`);
}

/** A mistake in the game's own code is bad input, and must say which function made it. */
function blameOnFailure(game: GameDefinition): GameDefinition {
  const guarded = Object.entries(game).map(([name, member]) => {
    if (typeof member !== "function" || name === "check") return [name, member];
    return [name, guard(`${game.name}: ${name}()`, member.bind(game))];
  });
  return Object.fromEntries(guarded) as GameDefinition;
}

function guard<Args extends unknown[], Result>(name: string, call: (...args: Args) => Result) {
  return (...args: Args): Result => {
    try {
      const result = call(...args);
      if (result === undefined) throw new Error("it returned nothing");
      if (typeof result === "number" && !Number.isFinite(result)) throw new Error(`it returned ${result}`);
      return result;
    } catch (error) {
      throw new BrokenGame(`the game ${name} failed: ${error instanceof Error ? error.message : String(error)}`);
    }
  };
}

function perfectPlay(game: GameDefinition, board: unknown, moves: (state: unknown) => readonly unknown[]) {
  const outlook = guard(`${game.name}: solve()`, game.solve?.(structuredClone(board)) as (state: unknown) => number);
  const ending = (state: unknown) => game.score(state, 0) - (game.players === 2 ? game.score(state, 1) : 0);
  const result = (state: unknown) => (game.turn(state) === null ? ending(state) : outlook(state));
  const forMover = (state: unknown, value: number) => (game.turn(state) === 1 ? 0 - value : value);
  const valueAfter = (state: unknown, move: unknown) =>
    forMover(state, result(game.play(structuredClone(state), move)));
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

const plainText = (move: unknown) => (typeof move === "object" ? JSON.stringify(move) : String(move));

function completeRules(game: GameDefinition, options: Record<string, unknown>): Rules {
  function moveText(move: unknown): string {
    const text = plainText(game.moveText ? game.moveText(move) : move);
    if (/^\S+$/.test(text)) return text;
    throw new BrokenGame(`the game ${game.name}: moveText() must give one word, not ${quoted(text)}`);
  }

  const listed = game.moves;
  const moves =
    listed &&
    ((state: unknown) => {
      const legal = listed(state);
      if (legal.length === 0) throw new BrokenGame(`the game ${game.name} has no moves, yet turn() says it goes on`);
      return legal;
    });

  function findMove(state: unknown, reply: unknown): unknown {
    const legal = moves?.(state) ?? [];
    const texts = legal.map(moveText);
    const typed = typeof reply === "string" ? reply.trim() : undefined;
    const index = [
      legal.findIndex((move) => isDeepStrictEqual(move, reply)),
      texts.indexOf(typed ?? ""),
      texts.findIndex((text) => text.toLowerCase() === typed?.toLowerCase()),
    ].find((found) => found >= 0);
    if (index === undefined) {
      throw new Error(`the legal moves are ${texts.slice(0, 12).join(" ")}${texts.length > 12 ? " ..." : ""}`);
    }
    // The record of the game could not be played back.
    if (legal.some((move, i) => texts[i] === texts[index] && !isDeepStrictEqual(move, legal[index]))) {
      throw new BrokenGame(`the game ${game.name}: moveText() gives ${quoted(texts[index])} for two different moves`);
    }
    return legal[index];
  }

  return {
    boards: { draw: (random) => game.board(random, options) },
    start: (board) => game.start(structuredClone(board)),
    turn(state) {
      const seat = game.turn(state);
      if (seat === null || seat === 0 || (seat === 1 && game.players === 2)) return seat;
      throw new BrokenGame(`the game ${game.name}: turn() returned ${String(seat)}, which is no seat and not null`);
    },
    setup: (board, seat) => structuredClone(game.setup ? game.setup(board, seat) : board),
    view: (state, seat) => structuredClone(game.view ? game.view(state, seat) : state),
    check: game.check?.bind(game) ?? findMove,
    play: game.play,
    score: (state, seat) => Number(game.score(state, seat)),
    maxMoves: () => game.maxMoves ?? MAX_MOVES,
    moveText,
    greetingText: () => "",
    setupText: (setup) => JSON.stringify(setup),
    viewText: (view) => JSON.stringify(view),
    draw: game.draw ?? ((state) => JSON.stringify(game.view ? game.view(state, game.turn(state) ?? 0) : state)),
    howToMove: "Type a move.",
    record: (board) => ({ position: JSON.stringify(board) }),
    readBoard(record) {
      if (typeof record.position !== "string") return record.position ?? record;
      try {
        return JSON.parse(record.position);
      } catch {
        throw new InputError(`the position ${quoted(record.position)} is not JSON`);
      }
    },
    traits: {},
    entrants: moves && !game.view ? ["random", ...(game.solve ? ["optimal"] : [])] : [],
    measure: { best: game.players === 1 && game.best === "lowest" ? "lowest" : "highest", unit: game.unit ?? "points" },
    solve: game.solve && moves && ((board) => perfectPlay(game, board, moves)),
    moves,
    shrink: game.shrink,
  };
}

/** Fills in all that a user's definition may leave out, giving a game like the built-in ones. */
export function completeGame(definition: unknown): Game {
  checkShape(definition);
  const game = blameOnFailure(definition);
  return {
    name: game.name,
    describe: game.describe ?? "",
    players: game.players,
    options: Object.fromEntries(
      Object.entries(game.options ?? {}).map(([name, value]) => [name, optionLike(name, value)]),
    ),
    rules: (options) => completeRules(game, options),
  };
}
