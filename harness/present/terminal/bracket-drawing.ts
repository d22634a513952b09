import { signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { rankingOf, type Tournament } from "../../core/tournament.ts";
import { type Bracket, roundsFor, winnerOf } from "../../results/bracket.ts";
import { bracketOf, type MatchScore, matchScore } from "../../results/knockout.ts";
import { shortenAll } from "../shorten.ts";
import { padded, widest } from "../text-layout.ts";

interface Drawing {
  lines: string[];
  /** The line that carries the winner onward. */
  stem: number;
}

/** Gives the points of the two entrants of a match, or their mean margins if the ranking is by a mean. */
export function scoreTexts(tournament: Tournament, { firstPoints, secondPoints, margin }: MatchScore): string[] {
  if (!rankingOf(tournament).isMean) return [String(firstPoints), String(secondPoints)];
  const encounters = tournament.game.players * tournament.schedule.boards;
  return [signed(margin / encounters), signed(-margin / encounters)];
}

/** Draws the bracket from left to right. Each name has what it scored in its next match beside it. */
export function drawBracket(tournament: Tournament, totalWidth: number): string {
  const { plan, schedule } = tournament;
  const { entrants } = plan;
  const rounds = roundsFor(entrants.length);
  const showsMargin = rankingOf(tournament).isMean;
  const pointsWidth = showsMargin ? 13 : String(2 * schedule.boards).length + 5;
  const room = Math.max(6, Math.floor((totalWidth - 1 - rounds * (pointsWidth + 3)) / (rounds + 1)));
  const names = shortenAll(
    entrants.map(({ label }) => printable(label)),
    room,
  );
  const width = widest(names) + pointsWidth + 3;

  function draw(bracket: Bracket, column: number, points: string | undefined): Drawing {
    const winner = winnerOf(bracket);
    const name = ` ${winner === undefined ? "?" : names[winner]}${points === undefined ? "" : ` (${points})`} `;
    const tag = column === rounds ? name : name + "─".repeat(width - 1 - widest([name]));
    if (typeof bracket === "number") return { lines: [" ".repeat(column * width) + tag], stem: 0 };

    const { first, second, round, halves } = bracket;
    const score =
      first === undefined || second === undefined ? undefined : matchScore(tournament, first, second, round);
    const shown = score && scoreTexts(tournament, score);
    const [top, bottom] = halves.map((half) => draw(half, column - 1, shown?.[winnerOf(half) === first ? 0 : 1]));
    const stem = top.lines.length;
    const lowest = stem + 1 + bottom.stem;
    const joint = (line: number) => {
      if (line === stem) return `├${tag}`;
      if (line === top.stem) return "┐";
      if (line === lowest) return "┘";
      return line > top.stem && line < lowest ? "│" : "";
    };
    return {
      lines: [...top.lines, "", ...bottom.lines].map((text, line) => padded(text, column * width - 1) + joint(line)),
      stem,
    };
  }

  return draw(bracketOf(tournament), rounds, undefined)
    .lines.map((line) => line.trimEnd())
    .join("\n");
}
