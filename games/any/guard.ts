import type { GameDefinition } from "../definition.ts";
import { BrokenGame, messageOf } from "../input-error.ts";
import { FUNCTIONS } from "./members.ts";

type Member<A = never, B = never, C = never, Result = unknown> = (first: A, second: B, third: C) => Result;

export function guard<A, B, C, Result>(game: string, member: string, call: Member<A, B, C, Result>) {
  return (first: A, second?: B, third?: C): Result => {
    try {
      const result = call(first, second as B, third as C);
      if (result === undefined) throw new Error("it returned nothing");
      if (typeof result === "number" && !Number.isFinite(result)) throw new Error(`it returned ${result}`);
      return result;
    } catch (error) {
      throw new BrokenGame(`the game ${game}: ${member}() failed: ${messageOf(error)}`);
    }
  };
}

/** A mistake in the game's own code is bad input, and must say which function made it. What `check` throws is no mistake. */
export function guarded(game: GameDefinition): GameDefinition {
  const members = FUNCTIONS.flatMap((name) => {
    const member: Member | string | undefined = game[name];
    return typeof member === "function" && name !== "check" ? [[name, guard(game.name, name, member)]] : [];
  });
  return { ...game, ...Object.fromEntries(members) };
}
