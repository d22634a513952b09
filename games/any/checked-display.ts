import type { Definition } from "../definition.ts";
import type { Display } from "../game.ts";
import { BrokenGame } from "../input-error.ts";
import { copyOf } from "../plain-data.ts";

const MAX_PICTURE_CHARACTERS = 200_000;
const MAX_SENTENCE_CHARACTERS = 500;

/** Wraps a definition's `picture` and `describeMove`, so that they get copies and a bad answer throws a BrokenGame. */
export function checkedDisplay(game: Definition): Pick<Display, "picture" | "describeMove"> {
  const { name, picture, describeMove, clone } = game;
  const broken = (member: string, problem: string) => new BrokenGame(`the game ${name}: ${member}() ${problem}`);

  function checkedText(member: string, text: unknown, limit: number): string {
    if (typeof text !== "string")
      throw broken(member, `must return a string, but it returned a value of type ${typeof text}`);
    if (text.length > limit) throw broken(member, `returned ${text.length} characters, and the limit is ${limit}`);
    return text;
  }

  /**
   * Tries a deep copy first, since the game's `clone` may share any part of the state that `play` never changes. A deep
   * copy fails on functions and loses private fields, so the call is repeated with `clone` if it throws.
   */
  function withCopy(state: unknown, call: (copy: unknown) => string): unknown {
    try {
      return call(copyOf(state));
    } catch (error) {
      if (!clone) throw error;
      return call(clone(state));
    }
  }

  return {
    picture:
      picture &&
      ((state, context) => {
        const answer = withCopy(state, (copy) => picture(copy, copyOf(context)));
        const svg = checkedText("picture", answer, MAX_PICTURE_CHARACTERS);
        if (!svg.includes("<svg")) throw broken("picture", "must return an SVG document");
        return svg.trim();
      }),
    describeMove:
      describeMove &&
      ((state, played, names) => {
        const answer = withCopy(state, (copy) => describeMove(copy, copyOf(played), [...names]));
        return checkedText("describeMove", answer, MAX_SENTENCE_CHARACTERS).trim();
      }),
  };
}
