import type { Definition } from "../definition.ts";
import type { Notation, Rules, Seat } from "../game.ts";
import { BrokenGame, quoted } from "../input-error.ts";
import { isPlainWord } from "../one-word.ts";
import { isSame } from "../plain-data.ts";

const plainText = (move: unknown) => (typeof move === "object" ? JSON.stringify(move) : String(move));

/** The notation of a user's game: JSON unless it has its own words, and moves that are found in the list of legal ones unless it has a `check`. */
export function usualNotation(game: Definition, moves: Rules["moves"]): Notation {
  const spelled = game.moveText;
  const textOf = (move: unknown) => plainText(spelled ? spelled(move) : move);

  function moveText(move: unknown): string {
    if (typeof move === "number" && !spelled) return String(move);
    const text = textOf(move);
    if (isPlainWord(text) || /^\S+$/.test(text)) return text;
    throw new BrokenGame(`the game ${game.name}: moveText() must give one word, not ${quoted(text)}`);
  }

  function findByText(legal: readonly unknown[], reply: unknown): unknown {
    const texts = legal.map(moveText);
    const typed = typeof reply === "string" ? reply.trim() : "";
    const exact = texts.indexOf(typed);
    const index = exact >= 0 ? exact : texts.findIndex((text) => text.toLowerCase() === typed.toLowerCase());
    if (index >= 0) return legal[index];
    throw new Error(`the legal moves are ${texts.slice(0, 12).join(" ")}${texts.length > 12 ? " ..." : ""}`);
  }

  /** The record of the game could not be played back. Without `moveText`, only such as 1 and "1" are written alike. */
  function refuseNamesake(legal: readonly unknown[], move: unknown): void {
    let text: string | undefined;
    for (let i = 0; i < legal.length; i++) {
      const other = legal[i];
      if (other === move || (!spelled && typeof other === typeof move)) continue;
      text ??= textOf(move);
      if (textOf(other) === text && !isSame(other, move)) {
        throw new BrokenGame(`the game ${game.name}: moveText() gives ${quoted(text)} for two different moves`);
      }
    }
  }

  function findMove(state: unknown, reply: unknown, seat: Seat, legal = moves?.(state, seat) ?? []): unknown {
    let index = 0;
    while (index < legal.length && !isSame(legal[index], reply)) index++;
    const move = index < legal.length ? legal[index] : findByText(legal, reply);
    refuseNamesake(legal, move);
    return move;
  }

  /** The game's own `check` may know only values. Text that plainly stands for one is then given as that. */
  function ownCheck(state: unknown, reply: unknown, seat: Seat): unknown {
    let move: unknown;
    try {
      move = game.check?.(state, reply, seat);
    } catch (error) {
      if (typeof reply !== "string") throw error;
      const value = moves
        ? moves(state, seat).find((legal) => textOf(legal) === reply)
        : String(Number(reply)) === reply
          ? Number(reply)
          : undefined;
      if (value === undefined) throw error;
      move = game.check?.(state, value, seat);
    }
    if (move === undefined) throw new BrokenGame(`the game ${game.name}: check() must return the move, or throw`);
    return move;
  }

  function lineBy(member: "setupText" | "viewText"): (shown: unknown) => string {
    const spell = game[member];
    if (!spell) return (shown) => JSON.stringify(shown);
    return (shown) => {
      const text = String(spell(shown));
      if (/[\r\n]/.test(text))
        throw new BrokenGame(`the game ${game.name}: ${member}() must give one line, not ${quoted(text)}`);
      return text;
    };
  }

  return {
    check: game.check ? ownCheck : findMove,
    moveText,
    greetingText: () => "",
    setupText: lineBy("setupText"),
    viewText: lineBy("viewText"),
    hasOwnText: { setup: game.setupText !== undefined, view: game.viewText !== undefined },
  };
}
