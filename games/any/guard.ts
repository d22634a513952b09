import type { Definition } from "../definition.ts";
import { BrokenGame, messageOf } from "../input-error.ts";
import { FUNCTIONS } from "./members.ts";

const WATCHED = [...FUNCTIONS, "traits"] as const;
const SERIAL_STEP = 32;

/** Holds a new token for each call of a game's own code, and 0 between calls. A watchdog may share it. */
export const gameCall = { cell: new Int32Array(1) as Int32Array, serial: 0 };

export const memberOfToken = (token: number) => WATCHED[token % SERIAL_STEP];

type Member<A = never, B = never, C = never, Result = unknown> = (first: A, second: B, third: C) => Result;

function enter(id: number): void {
  gameCall.serial = (gameCall.serial + SERIAL_STEP) & 0x1fffffff;
  gameCall.cell[0] = gameCall.serial | 0x20000000 | id;
}

/** A mistake in the game's own code is bad input, and must say which function made it. */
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
      const result = call(first, second as B, third as C);
      gameCall.cell[0] = 0;
      if (result === undefined) throw new Error("it returned nothing");
      if (typeof result === "number" && !Number.isFinite(result)) throw new Error(`it returned ${result}`);
      return result;
    } catch (error) {
      gameCall.cell[0] = 0;
      throw new BrokenGame(`the game ${game}: ${name} failed: ${messageOf(error)}`);
    }
  };
}

/** What `check` throws is no mistake. */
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
  return { ...game, ...Object.fromEntries(members), check: game.check && watchedCheck(game.check) };
}
