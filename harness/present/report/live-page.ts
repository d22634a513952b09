// The page of a league that is being played. page/live.js is its other half, in the browser.

import { printable } from "../../base/printable.ts";
import { now } from "../../core/clock.ts";
import { type LeagueResult, leagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { leagueHeading } from "../league-grid.ts";
import type { PlayStatus } from "../league-play.ts";
import { type Content, html, pageFile, pageScript, pageText } from "./html.ts";
import { leagueCharts, leagueStandings } from "./league-report.ts";
import { faultsSection } from "./result-sections.ts";

export interface LiveUpdate {
  status: PlayStatus;
  page: string;
  /** These say when the standings and the charts were last known to be current, in milliseconds since 1970. */
  standingsAt: number;
  chartsAt: number;
}

/** Drawing holds up the games, so a drawing is kept for this many times as long as it took. */
const KEEP_FACTOR = 9;
/** On a busy machine drawing is slow, and these limits keep the page fresh all the same. */
const MAX_STANDINGS_AGE_MS = 3000;
const MAX_CHARTS_AGE_MS = 15_000;

/** A part of the page, which is drawn again when the league has changed and the last drawing has had its time. */
class Part<T> {
  private readonly maxAgeMs: number;
  private last: { drawing: T; revision: string; keepUntil: number } | undefined;
  currentAt = 0;

  constructor(maxAgeMs: number) {
    this.maxAgeMs = maxAgeMs;
  }

  async get(revision: string, isUrgent: boolean, draw: () => T | Promise<T>): Promise<T> {
    const mayRedraw = isUrgent || now() >= (this.last?.keepUntil ?? 0);
    if (!this.last || (this.last.revision !== revision && mayRedraw)) {
      const began = now();
      const drawing = await draw();
      this.last = { drawing, revision, keepUntil: now() + Math.min(KEEP_FACTOR * (now() - began), this.maxAgeMs) };
    }
    if (this.last.revision === revision) this.currentAt = Date.now();
    return this.last.drawing;
  }
}

function statusBar(): Content {
  return html`<div id="live" data-state="connecting">
<style>${pageFile("live.css")}</style>
<p><strong id="live-state" role="status">Connecting</strong> <span id="live-text"></span></p>
<p id="live-time"></p>
<progress id="live-progress" aria-label="Share of the budget that is spent" hidden></progress>
${pageScript(["live-patch.js", "live.js"])}
</div>`;
}

/**
 * Gives the function that draws the league as it is now. The page is the report without its replays, which would take
 * a pass over all games each time. The charts cost far more than the standings, so they are drawn less often.
 */
export function livePage(league: League): (status: PlayStatus) => Promise<LiveUpdate> {
  const standings = new Part<LeagueResult>(MAX_STANDINGS_AGE_MS);
  const charts = new Part<Content>(MAX_CHARTS_AGE_MS);
  const bar = statusBar();
  return async (status) => {
    const isOver = status.state !== "playing";
    const revision = `${league.ledger.games} ${league.index.versions.map(({ isRetired }) => isRetired)}`;
    const result = await standings.get(revision, isOver, () => leagueResult(league));
    const resultRevision = `${result.games} ${result.leaderboard.map(({ strategy, retired }) => retired && strategy)}`;
    const drawnCharts = await charts.get(resultRevision, isOver, () => leagueCharts(league, result));
    const body = [bar, leagueStandings(league, result), drawnCharts, faultsSection(result.faults)];
    const title = `${leagueHeading(result)} (${isOver ? "final" : "live"})`;
    return {
      status,
      page: pageText(title, printable(result.headline), body, { isLive: true }),
      standingsAt: standings.currentAt,
      chartsAt: Math.min(charts.currentAt, standings.currentAt),
    };
  };
}
