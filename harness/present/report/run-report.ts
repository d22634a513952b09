import { counted, fixed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { commandLine } from "../../base/shell.ts";
import { machineText } from "../../base/version.ts";
import type { NotStarted } from "../../core/plan.ts";
import { plannedGames } from "../../core/tournament.ts";
import { rankedFigure } from "../../results/merit.ts";
import { testPath } from "../../results/test-path.ts";
import { resultsOf, type TournamentResults } from "../../results/tournament-results.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import { leaderboardGrid } from "../leaderboard-grid.ts";
import { comparisonFacts } from "../terminal/comparison-facts.ts";
import { runHeading } from "../terminal/run-summary.ts";
import { bracketPicture } from "./bracket-picture.ts";
import { figure } from "./chart.ts";
import { type Content, html, reproduction, section, sortableGrid, writePage } from "./html.ts";
import { verdictBadge } from "./outcome-badge.ts";
import { replaySection } from "./replay-section.ts";
import { chartSections, faultsSection } from "./result-sections.ts";
import { testPathChart } from "./run-charts.ts";

const WHY_UNFINISHED = {
  running: "is still running or was killed",
  interrupted: "was interrupted",
  stopped: "was stopped by a bot's timeouts",
  failed: "failed",
};

function unfinishedNote(run: StoredRun): Content {
  const { info, schedule, ledger } = run;
  if (info.status === "finished") return undefined;
  const planned = `${schedule.test ? "at most " : ""}${counted(plannedGames(run), "game")}`;
  return html`<p class="warning">This run is unfinished: it ${WHY_UNFINISHED[info.status]}. The report covers ${fixed(ledger.games)} of ${planned}.</p>`;
}

function orderSentence({ field, tables }: TournamentResults): string {
  if (tables.bracket)
    return "The order is by the round reached, so whoever met a strong opponent early may stand below a weaker entrant.";
  return field.ranking.isMean
    ? `The order is by mean ${rankedFigure(field)}, in which a forfeit counts as the worst finished result.`
    : "The order is by Elo.";
}

function explanation(results: TournamentResults): string {
  const { labels, game } = results.field;
  const { seating, measure } = game;
  const sentences = [orderSentence(results), "± gives a 95% interval. Score is the share of the points won."];
  if (seating.kind === "solo" && labels.length > 1) {
    const better = measure.best === "lowest" ? "fewer" : "more";
    sentences.push(
      `Each entrant plays alone; a win is a board on which it had ${better} ${measure.unit} than another.`,
    );
  }
  if (seating.kind === "table")
    sentences.push("A game counts as a win, a draw or a loss against each other seat, and place is the mean rank.");
  if (seating.kind !== "solo") sentences.push("Margin is an entrant's own total less its opponent's.");
  if (game.hasLuck) {
    sentences.push(
      "Adjusted is the margin with the luck of each chance turn taken out: the same on average, and mostly less noisy.",
    );
  }
  if (game.hasSolver)
    sentences.push(
      "Regret is what its mistakes cost in an average game, and perfect the share of its moves that cost nothing.",
    );
  return [...sentences, "Choose a heading to sort by it."].join(" ");
}

/** A test passes if it accepts the higher of its two hypotheses, and fails if it accepts the lower. */
function comparisonVerdict({ comparison }: TournamentResults): Content {
  if (!comparison) return undefined;
  const { accepted } = comparison.figures;
  if (accepted === null) return verdictBadge("undecided");
  return accepted === "elo1" ? verdictBadge("passed", "Test passed") : verdictBadge("failed", "Test failed");
}

async function comparisonSection(run: StoredRun, { field, comparison, games }: TournamentResults): Promise<Content> {
  const { test } = run.schedule;
  if (!test || !comparison || games === 0) return undefined;
  const path = testPath(run, test);
  const facts = comparisonFacts(field, comparison);
  return section("The test", "The evidence grows pair by pair, and the test stops when it crosses a line.", [
    await figure("The log-likelihood ratio by pairs played", (size) =>
      testPathChart(path, comparison.figures, field.labels, size),
    ),
    html`<dl>${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${printable(value)}</dd>`)}</dl>`,
  ]);
}

function bracketSection(run: StoredRun, { field, tables }: TournamentResults): Content {
  if (!tables.bracket) return undefined;
  return section(
    "Bracket",
    `Each match shows the ${field.ranking.isMean ? "mean margins" : "points"}, with its winner in bold.`,
    bracketPicture(run),
  );
}

function notStartedSection(notStarted: NotStarted[]): Content {
  if (notStarted.length === 0) return undefined;
  return section(
    "Did not start",
    "These entrants played no game, and are left out of the others' figures.",
    notStarted.map(
      ({ strategy, detail }) =>
        html`<h3>${printable(strategy)}</h3><pre class="command">${printableLines(detail)}</pre>`,
    ),
  );
}

export async function writeRunReport(run: StoredRun): Promise<string> {
  const { info, schedule, files } = run;
  const results = resultsOf(run, info.status === "finished");
  const { field, tables } = results;
  const body = [
    comparisonVerdict(results),
    unfinishedNote(run),
    results.notes.map(({ text }) => html`<p class="warning">${text}</p>`),
    await comparisonSection(run, results),
    bracketSection(run, results),
    section("Leaderboard", explanation(results), sortableGrid("Leaderboard", leaderboardGrid(results, "full"))),
    notStartedSection(info.notStarted ?? []),
    results.games > 0 && (await chartSections(field, tables)),
    replaySection(run, tables.leaderboard),
    faultsSection(results.faults),
    reproduction(commandLine(schedule.test ? "compare" : "run", info.request), info.machines.map(machineText)),
  ];
  return writePage(files.folder, printable(runHeading(run, results)), printable(results.headline), body);
}
