// What games from any sources have shown, in the same tables as a run has.

import { counted, fixed, listed, plusMinus, signed } from "../base/figures.ts";
import type { GameFacts } from "../core/open-game.ts";
import { rankingFor } from "../core/ranking.ts";
import { seatingFor } from "../core/seating.ts";
import { FEWEST_BOARDS } from "../statistics/interval.ts";
import type { GamePool } from "../statistics/pooled/game-pool.ts";
import { groupsText, type PoolRatings } from "../statistics/pooled/rate-pool.ts";
import { rounded } from "../statistics/rounded.ts";
import type { Field } from "./field.ts";
import { headlineOf } from "./headline.ts";
import { ranked, rankKeys } from "./merit.ts";
import type { LeaderboardRow, PairingRow } from "./rows.ts";

/** The games that were left out, by the reason. */
export interface Skipped {
  unfinished: number;
  /** A PGN file has "?" for an unknown player. */
  unnamed: number;
  self_play: number;
}

/** All that has been read from the sources. The lists go by the players' numbers in the pool. */
export interface Gathered {
  pool: GamePool;
  games: number;
  gamesOf: number[];
  /** Each game counts here once, for the player in its first seat. */
  gamesBegunBy: number[];
  forfeitsOf: number[];
  skipped: Skipped;
  notes: string[];
}

export interface PooledResults {
  field: Field;
  leaderboard: LeaderboardRow[];
  /** The pairings among the best so many players, or among all. They may be millions, so they are made on demand. */
  pairings(best?: number): Iterable<PairingRow>;
  headline: string;
  notes: string[];
  games: number;
}

/** Of a game from elsewhere, nothing is known but who won. */
const SOME_GAME: GameFacts = {
  name: "",
  options: {},
  players: 2,
  seating: seatingFor(2),
  measure: { best: "highest", unit: "points" },
  boards: { source: { draw: () => null }, record: () => ({}), read: () => null, traits: {} },
  hasSolver: false,
  hasLuck: false,
  hasSecretBoards: false,
  hasSecretsOrChance: false,
  hasTimes: false,
};

function rowOf(
  { pool, gamesOf, forfeitsOf }: Gathered,
  { group, ratings }: PoolRatings,
  place: number,
): LeaderboardRow {
  const player = group[place];
  const sums = { wins: 0, draws: 0, losses: 0 };
  for (const rival of group) {
    if (rival === player) continue;
    const { wins, draws, losses } = pool.resultsOf(player, rival);
    sums.wins += wins;
    sums.draws += draws;
    sums.losses += losses;
  }
  const { value, low, high } = ratings[place];
  return {
    rank: 0,
    strategy: pool.names[player],
    games: gamesOf[player],
    ...sums,
    forfeits: forfeitsOf[player],
    score: rounded((sums.wins + sums.draws / 2) / (sums.wins + sums.draws + sums.losses), 6),
    elo: rounded(value, 1),
    elo_low: rounded(low, 1),
    elo_high: rounded(high, 1),
    mean_regret: null,
    perfect_move_rate: null,
    mean_game_us: null,
    p50_move_us: null,
    p99_move_us: null,
  };
}

function* pairingsAmong(pool: GamePool, rows: LeaderboardRow[]): Generator<PairingRow> {
  const players = rows.map(({ strategy }) => pool.player(strategy));
  for (const player of players) {
    for (const rival of players) {
      if (!pool.haveMet(player, rival)) continue;
      const { games, wins, draws, losses } = pool.resultsOf(player, rival);
      const strategy = pool.names[player];
      const opponent = pool.names[rival];
      yield { strategy, opponent, games, wins, draws, losses, mean_margin: null, margin_low: null, margin_high: null };
    }
  }
}

/** Whether every two of these players have met equally often. */
function isRoundRobin(pool: GamePool, players: number[]): boolean {
  const meetings = (player: number, rival: number) =>
    pool.haveMet(player, rival) ? pool.resultsOf(player, rival).games : 0;
  const usual = meetings(players[0], players[1]);
  return players.every((player) => players.every((rival) => rival === player || meetings(player, rival) === usual));
}

function seatNotes({ seats, advantage }: PoolRatings): string[] {
  if (seats === "confounded") {
    return [
      "The players never swapped seats, so any advantage of moving first cannot be told from strength, and is part of the ratings.",
    ];
  }
  if (!advantage) return [];
  if (advantage.low === undefined) {
    return [
      `The seats are not balanced, so the ratings allow ${signed(advantage.value, fixed)} Elo for moving first. There are too few games to say how sure that figure is.`,
    ];
  }
  const size = `${signed(advantage.value, fixed)} ${plusMinus(advantage.low, advantage.high, fixed)}`.trim();
  return [`Moving first is worth ${size} Elo. The seats are not balanced, so the ratings allow for that.`];
}

function skippedNotes({ unfinished, unnamed, self_play }: Skipped): string[] {
  const parts: string[] = [];
  if (unfinished > 0) parts.push(counted(unfinished, "unfinished game"));
  if (unnamed > 0) parts.push(`${counted(unnamed, "game")} without two named players`);
  if (self_play > 0) parts.push(`${counted(self_play, "game")} of a player against itself`);
  return parts.length > 0 ? [`Skipped: ${listed(parts)}.`] : [];
}

function sampleNotes({ samples }: PoolRatings, rows: LeaderboardRow[], games: number): string[] {
  const without = rows.filter(({ elo_low }) => elo_low === null).length;
  if (without === 0) return [];
  const need = `An interval needs games on ${FEWEST_BOARDS} boards or openings, which ${counted(without, "player")} did not have.`;
  const advice = "If the games are independent of each other all the same, say --board none.";
  return [samples < FEWEST_BOARDS && games > 2 * samples ? `${need} ${advice}` : need];
}

export function pooledResults(gathered: Gathered, ratings: PoolRatings): PooledResults {
  const { pool } = gathered;
  const { group, otherGroups } = ratings;
  const labels = group.map((player) => pool.names[player]);
  const field: Field = { labels, game: SOME_GAME, ranking: rankingFor("wins", SOME_GAME.seating) };
  const leaderboard = ranked(
    group.map((_, place) => rowOf(gathered, ratings, place)),
    rankKeys(field),
  );
  const leads = {
    hasFinishedGames: true,
    hasUnevenOpponents: !isRoundRobin(pool, group),
    of: (one: string, other: string) => ratings.lead(labels.indexOf(one), labels.indexOf(other)),
    isExact: () => false,
    mayHideRandomness: () => true,
  };
  const games = otherGroups.flat().reduce((rest, player) => rest - gathered.gamesBegunBy[player], gathered.games);
  const unrated = `These players are not rated, since no games connect them to the anchor: ${groupsText(pool, otherGroups)}.`;
  return {
    field,
    leaderboard,
    pairings: (best) => pairingsAmong(pool, leaderboard.slice(0, best)),
    headline: headlineOf(field, { leaderboard, pairings: [], breakdown: [] }, leads, true),
    notes: [
      ...seatNotes(ratings),
      ...skippedNotes(gathered.skipped),
      ...(otherGroups.length > 0 ? [unrated] : []),
      ...sampleNotes(ratings, leaderboard, games),
      ...gathered.notes,
    ],
    games,
  };
}
