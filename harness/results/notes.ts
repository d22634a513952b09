// What a reader of the tables must know to draw the right conclusion.

import { amount, counted, fixed, signed } from "../base/figures.ts";
import { flagOf } from "../base/settings.ts";
import type { Ledger } from "../core/ledger.ts";
import type { GameFacts } from "../core/open-game.ts";
import type { Limits } from "../core/plan.ts";
import { ENTRANT, type Tally } from "../core/tally.ts";
import { chargesOf } from "../core/worth.ts";
import { type Estimate, FEWEST_BOARDS } from "../statistics/interval.ts";
import { meanPerGame } from "./cells.ts";
import type { Field } from "./field.ts";
import { meritOf, rankedFigure, rankedSign, scaled } from "./merit.ts";
import type { LeaderboardRow } from "./rows.ts";
import type { ResultTables } from "./tables.ts";

export interface Note {
  kind:
    | "repeats"
    | "unpaired"
    | "disagreement"
    | "forfeits"
    | "move-limit"
    | "busy-machine"
    | "misfit"
    | "unrated"
    | "range-end"
    | "unchanged"
    | "better-measure";
  /** A sentence or two. */
  text: string;
}

export const textsOf = (notes: Note[]) => notes.map(({ text }) => text);

/** Distinct games are counted exactly below this. */
const EXACT_GAMES = 1024;

export function repeatsNotes({ options }: GameFacts, ledger: Ledger, distinctBoards: number): Note[] {
  const boards = ledger.stages[0]?.boards ?? 0;
  const distinctGames = ledger.distinct.games.count(ledger.games);
  if (boards < FEWEST_BOARDS || distinctGames > ledger.games / 2) return [];
  const flags = Object.keys(options).map(flagOf);
  const thereAre = distinctBoards === 1 ? "is one distinct board" : `are ${fixed(distinctBoards)} distinct boards`;
  const games = `${distinctGames < EXACT_GAMES ? "" : "about "}${counted(distinctGames, "distinct game")}`;
  const text = [
    `Most games are repeats: there ${thereAre}, and ${games}.`,
    `Intervals and verdicts hold for ${distinctBoards === 1 ? "that board" : "those boards"} only.`,
    `For variety, ${flags.length > 0 ? `choose other boards with ${flags.join(", ")}, or ` : ""}give more with --boards-file.`,
  ].join(" ");
  return [{ kind: "repeats", text }];
}

const isAbove = (one: Estimate | undefined, other: Estimate | undefined) =>
  (one?.low ?? -Infinity) > (other?.high ?? Infinity);

/** The mean in which one entrant is clearly better than another, if there is one. */
function betterMean(
  { labels, game }: Field,
  { pairings }: ResultTables,
  total: Tally,
  one: LeaderboardRow,
  other: LeaderboardRow,
) {
  if (game.seating.kind === "solo") {
    const paired = pairings.find((row) => row.strategy === one.strategy && row.opponent === other.strategy);
    return (paired?.margin_low ?? 0) > 0 ? "margin" : undefined;
  }
  if (isAbove(meritOf(one, "margin", game), meritOf(other, "margin", game))) return "margin";
  const ownMerit = ({ strategy }: LeaderboardRow) => {
    const mean = meanPerGame("score", total.of("entrants", labels.indexOf(strategy)), total.boards);
    return mean && scaled(mean, game.measure.best === "lowest" ? -1 : 1);
  };
  return isAbove(ownMerit(one), ownMerit(other)) ? "score" : undefined;
}

/** Names the best-placed two of whom one clearly wins more games, and the other clearly has the better mean. */
export function disagreementNotes(field: Field, tables: ResultTables, total: Tally): Note[] {
  // The plain mean is ruled by the largest boards, which is the reason for ranking by relative scores.
  if (field.ranking.by === "relative") return [];
  const reliable = tables.leaderboard.filter(({ forfeits }) => forfeits === 0);
  for (const a of reliable) {
    for (const b of reliable) {
      if (!isAbove(meritOf(a, "wins", field.game), meritOf(b, "wins", field.game))) continue;
      const mean = betterMean(field, tables, total, b, a);
      if (!mean) continue;
      const hint = field.ranking.isMean ? "" : ` If that is what counts, use --rank-by ${mean}.`;
      const text = `Wins and ${mean} disagree: ${a.strategy} wins more games, but ${b.strategy} has the better ${mean}.${hint}`;
      return [{ kind: "disagreement", text }];
    }
  }
  return [];
}

/** Says what the ranked mean has made of the forfeits. */
export function forfeitsNotes(field: Field, { leaderboard }: ResultTables, total: Tally): Note[] {
  if (leaderboard.every(({ forfeits }) => forfeits === 0)) return [];
  if (field.game.isOrderGiven) {
    return [{ kind: "forfeits", text: "A forfeit changes no result here: each game stands as the referee ranked it." }];
  }
  if (!field.ranking.isMean) return [];
  if (field.ranking.by === "relative") return [{ kind: "forfeits", text: "In the relative score a forfeit counts 0." }];
  const { worst, best } = chargesOf(total.sections.extremes);
  const by = rankedFigure(field);
  const figure = (worth: number) => (by === "margin" ? signed(worth) : amount(rankedSign(field) * worth));
  const hasOpponent = field.game.seating.kind === "pair" || by === "margin";
  const opponent = hasOpponent ? `, and for the opponent as the best (${figure(best)})` : "";
  return [
    {
      kind: "forfeits",
      text: `In the ranked mean a forfeit counts as the worst finished ${by} (${figure(worst)})${opponent}.`,
    },
  ];
}

/**
 * In folders from before version 0.3.0, a forfeit ended the game for a whole table. Those games cannot be completed.
 */
export function abandonedTablesNotes({ game, labels }: Field, total: Tally): Note[] {
  const hasLostGames = (entrant: number) => {
    const sums = total.of("entrants", entrant);
    return sums[ENTRANT.games] > sums[ENTRANT.finished] + sums[ENTRANT.forfeits];
  };
  if (game.seating.kind !== "table" || !labels.some((_, entrant) => hasLostGames(entrant))) return [];
  const text =
    "Some stored games ended at a forfeit, without scores for the other seats. The rest may favour whoever does well " +
    "where the forfeiter plays on, so trust this order only after playing it afresh.";
  return [{ kind: "forfeits", text }];
}

export function unpairedNotes({ isUnseeded }: GameFacts): Note[] {
  const text =
    "The referee drew its own seeds, so the games are unpaired. The intervals allow for that, and are wider.";
  return isUnseeded ? [{ kind: "unpaired", text }] : [];
}

export function moveLimitNotes(total: Tally): Note[] {
  const [games] = total.sections.gamesAtMoveLimit;
  if (games === 0) return [];
  return [
    {
      kind: "move-limit",
      text: `${counted(games, "game")} reached the limit of moves, and ended with the scores as they stood.`,
    },
  ];
}

export function busyNotes(replayedGames: number, { bank }: Limits): Note[] {
  if (replayedGames === 0) return [];
  const text = [
    `The machine was busy: a game was played again ${counted(replayedGames, "time")} because a bot ran out of time while waiting for a core.`,
    `Times are too long; use fewer --workers or a longer ${bank ? "--time" : "--move-time"}.`,
  ].join(" ");
  return [{ kind: "busy-machine", text }];
}
