import { printable } from "../../base/printable.ts";
import type { RateOutcome } from "../../commands/rate.ts";
import { leaderboardGrid } from "../leaderboard-grid.ts";
import { rateHeading, scaleSentence } from "../terminal/rate-text.ts";
import { html, section, sortableGrid, writePage } from "./html.ts";
import { chartSections, MAX_CHARTED } from "./result-sections.ts";

/** A table of more players would take the page past 2 MB. */
const MAX_LISTED = 2000;

export async function writeRateReport(folder: string, outcome: RateOutcome): Promise<string> {
  const { field, leaderboard, pairings, headline, notes } = outcome.results;
  const grid = leaderboardGrid(
    { field, tables: { leaderboard: leaderboard.slice(0, MAX_LISTED) }, isExact: false },
    "full",
  );
  const cut = leaderboard.length > MAX_LISTED ? ` These are the best ${MAX_LISTED}; leaderboard.csv has all.` : "";
  const body = [
    notes.map((note) => html`<p class="warning">${printable(note)}</p>`),
    section(
      "Leaderboard",
      `${printable(scaleSentence(outcome))} Choose a heading to sort by it.${cut}`,
      sortableGrid("Leaderboard", grid),
    ),
    await chartSections(field, { leaderboard, pairings: [...pairings(MAX_CHARTED)], breakdown: [] }),
  ];
  return writePage(folder, printable(rateHeading(outcome)), printable(headline), body);
}
