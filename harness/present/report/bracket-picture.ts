// Draws a knockout from left to right, with a card for each match and a line along which its winner goes on.

import { printable } from "../../base/printable.ts";
import type { Tournament } from "../../core/tournament.ts";
import { type Bracket, roundsFor, winnerOf } from "../../results/bracket.ts";
import { bracketOf, matchScore } from "../../results/knockout.ts";
import { shortenAll } from "../shorten.ts";
import { scoreTexts } from "../terminal/bracket-drawing.ts";
import { widest } from "../text-layout.ts";
import { html, type Markup, scrolling } from "./html.ts";

type MatchNode = Exclude<Bracket, number>;

const LONGEST_NAME = 24;
/** The sizes are in pixels. A card has one row for each of its two entrants. */
const CHARACTER_WIDTH = 7.3;
const ROW_HEIGHT = 24;
const CARD_SPACING = 2 * ROW_HEIGHT + 14;
const HEADING_HEIGHT = 28;
const PADDING = 8;
const ROUND_GAP = 32;

interface Card {
  match: MatchNode;
  /** The height of the card's middle. */
  y: number;
  /** The matches whose winners meet here. An entrant with a bye comes from none. */
  sources: Card[];
}

/** Opening matches stand one below the other, and each later match midway between its sources. The final is last. */
function layOut(final: MatchNode): Card[] {
  const cards: Card[] = [];
  let nextY = HEADING_HEIGHT + ROW_HEIGHT;
  function place(match: MatchNode): Card {
    const sources = match.halves.filter((half) => typeof half !== "number").map(place);
    let y = nextY;
    if (sources.length === 0) nextY += CARD_SPACING;
    else y = sources.reduce((sum, source) => sum + source.y, 0) / sources.length;
    const card = { match, y, sources };
    cards.push(card);
    return card;
  }
  place(final);
  return cards;
}

/** What a card says: a row for each half of its bracket, and the whole result as a tooltip. */
function wordsOf(tournament: Tournament, labels: string[], { first, second, round, halves }: MatchNode) {
  const score = first === undefined || second === undefined ? undefined : matchScore(tournament, first, second, round);
  const texts = score ? scoreTexts(tournament, score) : ["", ""];
  const rows = halves.map(winnerOf).map((entrant) => ({
    entrant,
    score: texts[entrant === first ? 0 : 1],
    hasWon: score !== undefined && entrant === score.winner,
  }));
  const pairing = rows.map(({ entrant }) => (entrant === undefined ? "?" : labels[entrant])).join(" against ");
  const result = score ? `${labels[score.winner]} won on ${score.decidedBy}` : "not decided yet";
  return { rows, tooltip: `${pairing}: ${result}` };
}

export function bracketPicture(tournament: Tournament): Markup | undefined {
  const final = bracketOf(tournament);
  if (typeof final === "number") return undefined;
  const labels = tournament.plan.entrants.map(({ label }) => printable(label));
  const names = shortenAll(labels, LONGEST_NAME);
  const rounds = roundsFor(labels.length);
  const cards = layOut(final).map((card) => ({ ...card, ...wordsOf(tournament, labels, card.match) }));
  const scores = cards.flatMap(({ rows }) => rows.map(({ score }) => score));
  const cardWidth = Math.ceil((widest(names) + widest(scores) + 2) * CHARACTER_WIDTH) + 2 * PADDING;
  const leftOf = (round: number) => 1 + (round - 1) * (cardWidth + ROUND_GAP);

  const headings = Array.from({ length: rounds }, (_, i) => {
    const title = i + 1 === rounds ? "Final" : `Round ${i + 1}`;
    return html`<text class="round" x="${leftOf(i + 1)}" y="16">${title}</text>`;
  });
  const lines = cards.flatMap(({ match, y, sources }) =>
    sources.map((source) => {
      const end = leftOf(match.round);
      return html`<path d="M${leftOf(source.match.round) + cardWidth} ${source.y}H${end - ROUND_GAP / 2}V${y}H${end}"/>`;
    }),
  );
  const boxes = cards.map(({ match, y, rows, tooltip }) => {
    const drawnRows = rows.map(({ entrant, score, hasWon }, i) => {
      const baseline = (i + 1) * ROW_HEIGHT - PADDING;
      const name = html`<text x="${PADDING}" y="${baseline}">${entrant === undefined ? "?" : names[entrant]}</text>`;
      const points = html`<text x="${cardWidth - PADDING}" y="${baseline}" text-anchor="end">${score}</text>`;
      if (!hasWon) return html`<g>${name}${points}</g>`;
      return html`<g class="winner"><rect y="${i * ROW_HEIGHT}" width="${cardWidth}" height="${ROW_HEIGHT}" rx="4"/>${name}${points}</g>`;
    });
    return html`<g class="match" transform="translate(${leftOf(match.round)} ${y - ROW_HEIGHT})"><title>${tooltip}</title><rect width="${cardWidth}" height="${2 * ROW_HEIGHT}" rx="4"/>${drawnRows}</g>\n`;
  });
  const width = leftOf(rounds) + cardWidth + 1;
  const height = Math.max(...cards.map(({ y }) => y)) + ROW_HEIGHT + 1;
  return scrolling(
    "Bracket",
    html`<svg class="bracket" width="${width}" height="${height}">${headings}${lines}${boxes}</svg>`,
  );
}
