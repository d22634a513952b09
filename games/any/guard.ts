// Wraps the functions of a user's game, so that one which throws, returns nothing or hangs can be named.

import type { Definition } from "../definition.ts";
import { BrokenGame, messageOf } from "../input-error.ts";
import { FUNCTIONS } from "./members.ts";

const WATCHED = [...FUNCTIONS, "traits"] as const;
/** A token counts the calls in steps of this size, and its remainder is the index of the member in WATCHED. */
const SERIAL_STEP = 32;

/** Holds a new token for each call of a game's own code, and 0 between calls. A watchdog may share it. */
export const gameCall = { cell: new Int32Array(1) as Int32Array, serial: 0 };

export const memberOfToken = (token: number) => WATCHED[token % SERIAL_STEP];

type Member<A = never, B = never, C = never, Result = unknown> = (first: A, second: B, third: C) => Result;

/** Begins a call. The high bit keeps the token from ever being 0. */
function enter(id: number): void {
  gameCall.serial = (gameCall.serial + SERIAL_STEP) & 0x1fffffff;
  gameCall.cell[0] = gameCall.serial | 0x20000000 | id;
}

/** Ends a call that has returned. */
function leave<Result>(result: Result): Result {
  gameCall.cell[0] = 0;
  if (result === undefined) throw new Error("it returned nothing");
  if (typeof result === "number" && !Number.isFinite(result)) throw new Error(`it returned ${result}`);
  return result;
}

/** Ends a call that has thrown. A mistake in the game's own code is bad input, and must say which function made it. */
function failure(game: string, name: string, error: unknown): BrokenGame {
  gameCall.cell[0] = 0;
  return new BrokenGame(`the game ${game}: ${name} failed: ${messageOf(error)}`);
}

export function guard<A, B, C, Result>(
  game: string,
  member: (typeof WATCHED)[number],
  call: Member<A, B, C, Result>,
  name = `${member}()`,
) {
  const id = WATCHED.indexOf(member);
  return (first: A, second?: B, third?: C): Result => {
    enter(id);
    try {
      return leave(call(first, second as B, third as C));
    } catch (error) {
      throw failure(game, name, error);
    }
  };
}

/**
 * Does what `guard` does, but is written out for each member that every move calls. The repetition is for speed: V8
 * inlines a call only where it has always seen the same function, and the one call in `guard` sees them all.
 */
function guardedForEveryMove({ name, turn, play, moves, chance, view, clone, key }: Definition): Partial<Definition> {
  const TURN = WATCHED.indexOf("turn");
  const PLAY = WATCHED.indexOf("play");
  const MOVES = WATCHED.indexOf("moves");
  const CHANCE = WATCHED.indexOf("chance");
  const VIEW = WATCHED.indexOf("view");
  const CLONE = WATCHED.indexOf("clone");
  const KEY = WATCHED.indexOf("key");
  return {
    turn: (state) => {
      enter(TURN);
      try {
        return leave(turn(state));
      } catch (error) {
        throw failure(name, "turn()", error);
      }
    },
    play: (state, move, random) => {
      enter(PLAY);
      try {
        return leave(play(state, move, random));
      } catch (error) {
        throw failure(name, "play()", error);
      }
    },
    moves:
      moves &&
      ((state, seat) => {
        enter(MOVES);
        try {
          return leave(moves(state, seat));
        } catch (error) {
          throw failure(name, "moves()", error);
        }
      }),
    chance:
      chance &&
      ((state) => {
        enter(CHANCE);
        try {
          return leave(chance(state));
        } catch (error) {
          throw failure(name, "chance()", error);
        }
      }),
    view:
      view &&
      ((state, seat) => {
        enter(VIEW);
        try {
          return leave(view(state, seat));
        } catch (error) {
          throw failure(name, "view()", error);
        }
      }),
    clone:
      clone &&
      ((state) => {
        enter(CLONE);
        try {
          return leave(clone(state));
        } catch (error) {
          throw failure(name, "clone()", error);
        }
      }),
    key:
      key &&
      ((state) => {
        enter(KEY);
        try {
          return leave(key(state));
        } catch (error) {
          throw failure(name, "key()", error);
        }
      }),
  };
}

/** `check` refuses an illegal move by throwing, so its errors pass through and are not blamed on the game. */
function watchedCheck(check: NonNullable<Definition["check"]>): typeof check {
  const id = WATCHED.indexOf("check");
  return (state, reply, seat) => {
    enter(id);
    try {
      return check(state, reply, seat);
    } finally {
      gameCall.cell[0] = 0;
    }
  };
}

export function guarded(game: Definition): Definition {
  const members = FUNCTIONS.flatMap((name) => {
    const member: Member | string | undefined = game[name];
    return typeof member === "function" ? [[name, guard(game.name, name, member)]] : [];
  });
  return {
    ...game,
    ...Object.fromEntries(members),
    ...guardedForEveryMove(game),
    check: game.check && watchedCheck(game.check),
  };
}
