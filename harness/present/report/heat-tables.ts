// Tables whose cells are shaded by their figures. Each cell shows its figure too, so colour is never the only cue.

import { amount, counted, fixed, percent } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { BreakdownRow, LeaderboardRow, PairingRow } from "../../results/rows.ts";
import { html, type Markup, scrolling } from "./html.ts";

/** A figure from fewer games than this is marked as uncertain. A share of the points may then be 20 points off. */
export const FEW_GAMES = 25;

interface Cell {
  text: string;
  /** From -1, the deepest orange, to 1, the deepest blue. */
  shade: number;
  games: number;
  tooltip: string;
}

interface Heading {
  text: string;
  tooltip: string;
}

function heatCell(cell: Cell | undefined): Markup {
  if (!cell) return html`<td></td>`;
  const { text, shade, games, tooltip } = cell;
  // The colour has half its depth at FEW_GAMES, and nearly all of it from a few hundred games on.
  const depth = Math.round((100 * Math.abs(shade) * games) / (games + FEW_GAMES));
  const kind = `${shade < 0 ? "orange" : "blue"}${games < FEW_GAMES ? " uncertain" : ""}`;
  return html`<td class="${kind}" style="--depth:${depth}%" title="${tooltip}">${text}<small>${fixed(games)}</small></td>`;
}

function heatTable(
  name: string,
  corner: string,
  headings: Heading[],
  rows: { name: string; cells: (Cell | undefined)[] }[],
): Markup {
  const header = headings.map(({ text, tooltip }) => html`<th scope="col" title="${tooltip}">${text}</th>`);
  const body = rows.map((row) => html`<tr><th scope="row">${row.name}</th>${row.cells.map(heatCell)}</tr>\n`);
  return scrolling(
    name,
    html`<table class="heat"><thead><tr><td class="corner">${corner}</td>${header}</tr></thead><tbody>${body}</tbody></table>`,
  );
}

function pairingCell({ wins, draws, losses, games }: PairingRow): Cell {
  const share = (wins + draws / 2) / games;
  // The names are left to the headings, since a matrix may have over a thousand cells.
  const tooltip = `${counted(wins, "win")}, ${counted(draws, "draw")}, ${counted(losses, "loss", "losses")}`;
  return { text: percent(share), shade: 2 * share - 1, games, tooltip };
}

export function headToHeadTable(entrants: LeaderboardRow[], pairings: PairingRow[]): Markup {
  const labels = entrants.map(({ strategy }) => strategy);
  const headings = labels.map((label, i) => ({ text: `#${i + 1}`, tooltip: printable(label) }));
  const rows = labels.map((label, i) => {
    const own = pairings.filter(({ strategy, games }) => strategy === label && games > 0);
    const cells = labels.map((other) => {
      const pairing = own.find(({ opponent }) => opponent === other);
      return pairing && pairingCell(pairing);
    });
    return { name: `#${i + 1} ${printable(label)}`, cells };
  });
  return heatTable("Head to head", "against", headings, rows);
}

/** Makes a format that rounds fractions as far as it can while all these numbers still look different. */
function distinctFormat(values: number[]): (value: number) => string {
  const distinct = [...new Set(values)];
  for (let digits = 3; ; digits++) {
    const format = (value: number) => {
      if (Number.isInteger(value)) return fixed(value);
      const wholeDigits = Math.abs(value).toFixed(0).length;
      return value.toLocaleString("en", { maximumSignificantDigits: Math.max(digits, wholeDigits) });
    };
    // Seventeen digits tell any two numbers apart.
    if (digits === 17 || new Set(distinct.map(format)).size === distinct.length) return format;
  }
}

export type TraitFigure = "mean_regret" | "mean_score" | "score";

function shadeOf(figure: TraitFigure, value: number, all: number[]): number {
  const least = Math.min(...all);
  const most = Math.max(...all);
  if (figure === "score") return 2 * value - 1;
  if (figure === "mean_regret") return value > 0 ? -Math.sqrt(value / most) : 0;
  return most > least ? (value - least) / (most - least) : 0;
}

/** Shows one figure of each entrant in each band of a trait. */
export function traitTable(
  name: string,
  trait: string,
  entrants: LeaderboardRow[],
  breakdown: BreakdownRow[],
  figure: TraitFigure,
): Markup {
  const labels = entrants.map(({ strategy }) => strategy);
  const shown = breakdown.filter(({ strategy }) => labels.includes(strategy));
  const values = shown.map((row) => row[figure] ?? 0);
  const format = distinctFormat(shown.flatMap(({ low, high }) => [low ?? 0, high ?? 0]));
  const bandOf = ({ low, high }: BreakdownRow) =>
    low === high ? format(low ?? 0) : `${format(low ?? 0)} to\u00a0${format(high ?? 0)}`;
  const bands = [...new Set(shown.toSorted((a, b) => (a.low ?? 0) - (b.low ?? 0)).map(bandOf))];

  function cellOf(label: string, band: string): Cell | undefined {
    const row = shown.find((each) => each.strategy === label && bandOf(each) === band);
    if (!row) return undefined;
    const text = figure === "score" ? percent(row.score) : amount(row[figure]);
    const tooltip = `${text} in ${counted(row.games, "game")}`;
    return { text, shade: shadeOf(figure, row[figure] ?? 0, values), games: row.games, tooltip };
  }

  const headings = bands.map((band) => ({ text: band, tooltip: `The boards on which ${trait} is ${band}.` }));
  const rows = labels.map((label) => ({ name: printable(label), cells: bands.map((band) => cellOf(label, band)) }));
  return heatTable(name, trait, headings, rows);
}
