import { counted, fixed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { commandLine } from "../../base/shell.ts";
import { machineText } from "../../base/version.ts";
import type { Comparison } from "../../commands/run/comparison.ts";
import { rankedMean } from "../../commands/run/ranking.ts";
import { type RunResult, resultOf } from "../../commands/run/result.ts";
import { distributionOf } from "../../commands/run/rows.ts";
import { plannedGames } from "../../commands/run/stages.ts";
import type { Standings } from "../../commands/run/standings.ts";
import { hasLuck } from "../../core/luck.ts";
import type { StoredRun } from "../../store/progress.ts";
import { leaderboardTable } from "../leaderboard-table.ts";
import { tabulate } from "../table.ts";
import { drawBracket } from "../terminal/bracket-drawing.ts";
import { comparisonFacts, runHeading } from "../terminal/run-summary.ts";
import { figure, scrollingFigure } from "./chart.ts";
import { type Content, html, reproduction, scrolling, section, sortableTable, writePage } from "./html.ts";
import { replaySection } from "./replay-section.ts";
import * as charts from "./run-charts.ts";
import { type Scan, scanGames } from "./scan-games.ts";

/** Charts of more entrants than this cannot be read, and would not fit in a mail. */
export const MAX_CHARTED = 36;

function unfinishedNote(run: StoredRun, { status, games }: RunResult): Content {
  const how = {
    running: "is still running or was killed",
    interrupted: "was interrupted",
    stopped: "was stopped by a bot's timeouts",
    failed: "failed",
    finished: "",
  }[status];
  const planned = `${run.manifest.schedule.test ? "at most " : ""}${counted(plannedGames(run), "game")}`;
  return (
    how &&
    html`<p class="warning">This run is unfinished: it ${how}. The report covers ${fixed(games)} of ${planned}.</p>`
  );
}

function explanation(run: StoredRun, { leaderboard, bracket }: RunResult): string {
  const { players, solve, measure } = run.game;
  const mean = rankedMean(run);
  return [
    bracket
      ? "The order is by the round reached, so whoever met a strong opponent early may stand below a weaker entrant."
      : mean
        ? `The order is by fewest forfeits, and then by mean ${mean}.`
        : "The order is by Elo.",
    "± gives a 95% interval. Score is the share of the points won.",
    players === 1 &&
      leaderboard.length > 1 &&
      `Each entrant plays alone; a win is a board on which it had ${measure.best === "lowest" ? "fewer" : "more"} ${measure.unit} than another.`,
    players > 2 && "A game counts as a win, a draw or a loss against each other seat, and place is the mean rank.",
    players > 1 && "Margin is an entrant's own total less its opponent's.",
    hasLuck(run.game) &&
      "Adjusted is the margin with the luck of each chance turn taken out: the same on average, and mostly less noisy.",
    solve &&
      "Regret is what its mistakes cost in an average game, and perfect the share of its moves that cost nothing.",
    "Choose a heading to sort by it.",
  ]
    .filter(Boolean)
    .join(" ");
}

async function comparisonSection(run: StoredRun, test: Comparison, { path }: Scan): Promise<Content> {
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const facts = comparisonFacts(run, test);
  return section("The test", "The evidence grows pair by pair, and the test stops when it crosses a line.", [
    await figure("The log-likelihood ratio by pairs played", (size) => charts.testPathChart(path, test, labels, size)),
    html`<dl>${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${printable(value)}</dd>`)}</dl>`,
  ]);
}

export async function chartSections(run: StoredRun, result: Standings): Promise<Content> {
  const { game } = run;
  const rows = result.leaderboard.slice(0, MAX_CHARTED);
  const sections: Content[] = [
    result.leaderboard.length > rows.length && html`<p class="note">The charts show the best ${MAX_CHARTED}.</p>`,
  ];
  if (distributionOf(rows[0]).length > 0) {
    const chart = await figure("Games by their score", (size) =>
      charts.distributionChart(rows, game.measure.unit, size),
    );
    sections.push(section(`How many ${game.measure.unit}`, "The number of games that took each count.", chart));
  }
  if (rows.length > 1) {
    const matrix = rows.length > charts.MAX_COMPACT ? scrollingFigure : figure;
    sections.push(
      section(
        "Ratings",
        "Elo around a mean of 0, with 95% intervals.",
        await figure("Ratings", (size) => charts.ratingsChart(rows, size)),
      ),
      section(
        "Head to head",
        "The percentage of the points that each row took from each column.",
        await matrix("Head to head", (size) => charts.headToHeadChart(rows, result.pairings, size)),
      ),
    );
  }
  if (rows.filter(({ mean_game_us }) => mean_game_us).length > 1) {
    const chart = await figure("Elo against time per game", (size) => charts.costChart(rows, size));
    sections.push(
      section("What strength costs", "Higher is stronger, further left is cheaper. The numbers are ranks.", [
        chart,
        html`<p class="key">${rows.map(({ rank, strategy }) => html`<span><b>${rank}</b> ${printable(strategy)}</span>`)}</p>`,
      ]),
    );
  }
  for (const trait of new Set(result.breakdown.filter(({ low }) => low !== null).map(({ by }) => by))) {
    const figureOf = game.solve ? "mean_regret" : rankedMean(run) || rows.length === 1 ? "mean_score" : "score";
    const bands = result.breakdown.filter((row) => row.by === trait && row[figureOf] !== null);
    if (bands.length === 0) continue;
    const name = printable(trait.length === 1 ? trait.toUpperCase() : trait);
    const [what, meaning] = {
      mean_regret: ["Regret", `The ${game.measure.unit} that mistakes cost in an average game; 0 is perfect play.`],
      mean_score: ["Mean score", `Its own ${game.measure.unit} in an average game.`],
      score: ["Score", "The percentage of the points that it won on such boards."],
    }[figureOf];
    const chart = await figure(`${what} by ${name}`, (size) => charts.traitChart(rows, bands, figureOf, name, size));
    sections.push(section(`${what} by ${name}`, meaning, chart));
  }
  return sections;
}

export function faultsSection({ faults }: Pick<RunResult, "faults">): Content {
  if (faults.length === 0) return section("Faults", "No entrant forfeited a game.", "");
  const table = tabulate(faults, [
    { title: "strategy", text: true, cell: ({ strategy }) => strategy },
    { title: "forfeits", lowIsBest: true, cell: ({ count }) => fixed(count), value: ({ count }) => count },
    { title: "first in game", cell: ({ game }) => String(game), value: ({ game }) => game },
    { title: "what happened", text: true, cell: ({ reason, detail }) => `${reason}: ${detail}` },
  ]);
  return section("Faults", "Each entrant's first; faults.csv lists them all.", sortableTable("Faults", table));
}

export async function writeRunReport(run: StoredRun): Promise<string> {
  const { manifest } = run;
  const result = resultOf(run);
  const scan = scanGames(run, result.leaderboard.length > MAX_CHARTED ? 1 : 3);
  const hasGames = result.games > 0;
  const body = [
    unfinishedNote(run, result),
    result.notes.map((note) => html`<p class="warning">${note}</p>`),
    hasGames && result.verdict && (await comparisonSection(run, result as Comparison, scan)),
    result.bracket &&
      section(
        "Bracket",
        `Beside each name, the ${rankedMean(run) ? "mean margin" : "points"} of its next match.`,
        scrolling("Bracket", html`<pre class="bracket">${drawBracket(run, 160)}</pre>`),
      ),
    section(
      "Leaderboard",
      explanation(run, result),
      sortableTable("Leaderboard", leaderboardTable(result.leaderboard, run.game, "full")),
    ),
    hasGames && (await chartSections(run, result)),
    !run.game.reported &&
      replaySection(
        run,
        scan.worstGames,
        result.leaderboard.map(({ strategy }) => strategy),
      ),
    run.game.reported &&
      section(
        "Replays",
        "A referee program played these games, so turneu has no moves to show. turneu replay prints the command that plays a game again.",
        "",
      ),
    faultsSection(result),
    reproduction(
      commandLine(manifest.schedule.test ? "compare" : "run", manifest.request),
      manifest.machines.map(machineText),
    ),
  ];
  return writePage(run.folder, printable(runHeading(run, result)), printable(result.headline), body);
}
