import { InputError } from "../../../games/input-error.ts";
import { printable } from "../../base/printable.ts";
import { findGame } from "../../commands/replay.ts";
import { labelsOf } from "../../core/tournament.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { seatsText } from "../replay-sentences.ts";
import { html, pageText } from "./html.ts";
import { viewerData } from "./viewer-games.ts";
import { VIEWER_KEYS, viewerMarkup } from "./viewer-markup.ts";

/** This holds the longest game that a folder keeps, unless its picture changes wholly with every move. */
const BUDGET_BYTES = 50_000_000;

/** A page with one game's viewer. The notes say what it lacks. */
export function replayPage(stored: StoredGames, number: number): { text: string; notes: string[] } {
  if (stored.game.kind === "referee-program") {
    throw new InputError("a referee program played these games, so --html has no moves to show");
  }
  const row = findGame(stored, number);
  const data = viewerData(stored, [{ row }], BUDGET_BYTES);
  const [game] = data.games;
  if (!game) throw new InputError(`the position of game ${number} is too large for a page`);

  const labels = labelsOf(stored.plan);
  const headline = printable(seatsText(row.entrants.map((entrant) => labels[entrant])));
  const body = html`<p class="note">${VIEWER_KEYS}</p>${viewerMarkup(data)}`;
  return {
    text: pageText(printable(`Game ${number} of ${stored.game.name}`), headline, body),
    notes: [game.cut, ...game.notes].filter(Boolean),
  };
}
