import type { GameDefinition } from "./definition.ts";
import type { Notation, Rules } from "./game.ts";
import { BrokenGame, quoted } from "./input-error.ts";
import { isSame } from "./plain-data.ts";

const plainText = (move: unknown) => (typeof move === "object" ? JSON.stringify(move) : String(move));

const READ_BACK = 1000;

/** The notation of a user's game: JSON, and moves that are found in the list of legal ones unless it has a `check`. */
export function usualNotation(game: GameDefinition, moves: Rules["moves"]): Notation {
  const spelled = game.moveText;
  const textOf = (move: unknown) => plainText(spelled ? spelled(move) : move);

  function moveText(move: unknown): string {
    if (typeof move === "number" && !spelled) return String(move);
    const text = textOf(move);
    if (/^\S+$/.test(text)) return text;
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

  function findMove(state: unknown, reply: unknown): unknown {
    const legal = moves?.(state) ?? [];
    let index = 0;
    while (index < legal.length && !isSame(legal[index], reply)) index++;
    const move = index < legal.length ? legal[index] : findByText(legal, reply);
    refuseNamesake(legal, move);
    return move;
  }

  let readBack = 0;

  /** Only the first moves are tried, since it doubles the work. */
  function checkAndReadBack(state: unknown, reply: unknown): unknown {
    const move = game.check?.(state, reply);
    if (move === undefined) throw new BrokenGame(`the game ${game.name}: check() must return the move, or throw`);
    if (readBack++ >= READ_BACK) return move;
    const text = moveText(move);
    let problem: string;
    try {
      const again = textOf(game.check?.(state, text));
      if (again === text) return move;
      problem = `it gives ${quoted(again)}`;
    } catch (error) {
      problem = `it says: ${error instanceof Error ? error.message : String(error)}`;
    }
    throw new BrokenGame(
      `the game ${game.name}: check() must read back a move's text, or no game could be replayed. Given ${text}, ${problem}`,
    );
  }

  return {
    check: game.check ? checkAndReadBack : findMove,
    moveText,
    greetingText: () => "",
    setupText: (setup) => JSON.stringify(setup),
    viewText: (view) => JSON.stringify(view),
  };
}
