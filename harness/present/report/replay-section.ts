import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { labelsOf } from "../../core/tournament.ts";
import type { LeaderboardRow } from "../../results/rows.ts";
import { worstGames } from "../../results/worst-games.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { shortenAll } from "../shorten.ts";
import { html, type Markup, section } from "./html.ts";
import { MAX_CHARTED } from "./result-sections.ts";
import { viewerData } from "./viewer-games.ts";
import { VIEWER_KEYS, viewerMarkup } from "./viewer-markup.ts";

/** All replays may take this much together, so that the report stays under 2 MB with its largest charts. */
const BUDGET_BYTES = 900_000;
const MAX_OPPONENT_CHARACTERS = 30;

const NO_MOVES =
  "A referee program played these games, so turneu has no moves to show. turneu replay prints the command that plays a game again.";

/** A viewer with each entrant's worst games, in the order of the leaderboard. */
export function replaySection(stored: StoredGames, leaderboard: LeaderboardRow[]): Markup | undefined {
  if (stored.game.kind === "referee-program") return section("Replays", NO_MOVES, "");
  const labels = labelsOf(stored.plan);
  const worst = worstGames(stored, labels.length > MAX_CHARTED ? 1 : 3);
  const shortNames = shortenAll(labels.map(printable), MAX_OPPONENT_CHARACTERS);
  const shortName = (label: string) => shortNames[labels.indexOf(label)];
  const wanted = leaderboard.flatMap(({ strategy: owner }) =>
    worst[labels.indexOf(owner)].map((row) => ({ owner, row, shortName })),
  );
  if (wanted.length === 0) return undefined;

  const data = viewerData(stored, wanted, BUDGET_BYTES);
  const missing = wanted.length - data.games.length;
  return section("Worst games", data.games.length > 0 ? VIEWER_KEYS : "", [
    data.games.length > 0 && viewerMarkup(data),
    missing > 0 &&
      html`<p class="warning">The report has no room for ${counted(missing, "game")}. turneu replay DIR GAME --html FILE shows any game.</p>`,
  ]);
}
