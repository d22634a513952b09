import type { Definition } from "../definition.ts";
import type { Notation, Rules, Seat } from "../game.ts";
import { BrokenGame, quoted } from "../input-error.ts";
import { isPlainWord } from "../one-word.ts";
import { isSame } from "../plain-data.ts";

const plainText = (move: unknown) => (typeof move === "object" ? JSON.stringify(move) : String(move));

/**
 * Makes the notation of a user's game. Everything is written as JSON unless the game has its own text for it. A reply
 * is looked up among the legal moves unless the game has a `check`.
 */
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

  /**
   * Refuses a move whose text is also that of another, since the game could then not be replayed. Without `moveText`,
   * that happens only between moves of different types, such as 1 and "1".
   */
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

  /** Returns the legal move that has this text or, if the game lists no moves, the number that it spells. */
  function valueOfText(state: unknown, text: string, seat: Seat): unknown {
    if (moves) return moves(state, seat).find((legal) => textOf(legal) === text);
    return String(Number(text)) === text ? Number(text) : undefined;
  }

  /** The game's own `check` may know only values. If it refuses a text, it is asked again with the text's value. */
  function ownCheck(state: unknown, reply: unknown, seat: Seat): unknown {
    let move: unknown;
    try {
      move = game.check?.(state, reply, seat);
    } catch (error) {
      if (typeof reply !== "string") throw error;
      const value = valueOfText(state, reply, seat);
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
