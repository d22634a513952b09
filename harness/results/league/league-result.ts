import type { RankBy } from "../../../games/game.ts";
import { InputError, within } from "../../../games/input-error.ts";
import type { Seed } from "../../../games/random.ts";
import type { LeagueTallies } from "../../core/league-tallies.ts";
import { rankingFor } from "../../core/ranking.ts";
import { labelsOf } from "../../core/tournament.ts";
import { type Estimate, FEWEST_BOARDS } from "../../statistics/interval.ts";
import { chancesOfBest, estimatesOf } from "../../statistics/league/ratings.ts";
import { rounded } from "../../statistics/rounded.ts";
import { findVersion, type Version } from "../../store/league-index.ts";
import { type League, playsListOnce, talliesOf } from "../../store/read-league.ts";
import type { Field } from "../field.ts";
import { rankedSign, scaled } from "../merit.ts";
import { abandonedTablesNotes, forfeitsNotes, moveLimitNotes, repeatsNotes, textsOf, unpairedNotes } from "../notes.ts";
import type { LeaderboardRow } from "../rows.ts";
import { type FirstFault, firstFaultsOf, type ResultTables, tablesOf } from "../tables.ts";
import { leagueHeadline } from "./headline.ts";
import { listStandings } from "./list-standings.ts";
import { misfitNotes, unfinishedNotes, unratedNotes } from "./notes.ts";
import { ratingModel } from "./rate.ts";
import { boardsByVersion, rateByWins } from "./rate-pairings.ts";
import { NO_STEP, type StepCells, stepsOf } from "./steps.ts";
import { leagueWhere } from "./where.ts";

export interface LeagueRow extends LeaderboardRow, StepCells {
  /** This is null until the version has played enough. */
  chance_best: number | null;
  /** Where a mean counts, this is a rating in the game's unit. */
  rating?: number | null;
  rating_low?: number | null;
  rating_high?: number | null;
  retired: boolean;
  added: string;
  note: string | null;
  commit: string | null;
}

export interface LeagueResult extends ResultTables {
  league: string;
  game: string;
  seed: Seed;
  games: number;
  rank_by: RankBy;
  anchor: string | null;
  where: string | null;
  headline: string;
  notes: string[];
  leaderboard: LeagueRow[];
  faults: FirstFault[];
}

/** How a league is to be shown. */
export interface LeagueView {
  /** The label of the version whose rating is 0. */
  anchor?: string;
  /** Conditions on the traits of the boards that count. */
  where?: string;
}

export function leagueField({ plan, game, index }: League): Field {
  return { labels: labelsOf(plan), game, ranking: rankingFor(index.rankBy, game.seating) };
}

/** The versions that games link to `start`. The ratings of any others are not on its scale. */
function linkedTo(start: number, { matches }: LeagueTallies): number[] {
  const linked = new Set([start]);
  let known = 0;
  while (known < linked.size) {
    known = linked.size;
    for (const { versions } of matches) {
      if (versions.some((version) => linked.has(version))) for (const version of versions) linked.add(version);
    }
  }
  return [...linked];
}

function ratingCells({ value, low, high }: Estimate) {
  return { rating: rounded(value, 6), rating_low: rounded(low, 6), rating_high: rounded(high, 6) };
}

function versionCells({ isRetired, added, note, commit }: Version) {
  return { retired: isRetired, added, note: note ?? null, commit: commit ?? null };
}

function leagueFacts({ files, game, index }: League, games: number, { anchor, where }: LeagueView) {
  return {
    league: files.folder,
    game: game.name,
    seed: index.plan.seed,
    games,
    rank_by: index.rankBy,
    anchor: anchor ?? null,
    where: where ?? null,
  };
}

export function leagueResult(league: League, view: LeagueView = {}): LeagueResult {
  return playsListOnce(league) ? resultOfList(league, view) : resultOfMatches(league, view);
}

function resultOfList(league: League, view: LeagueView): LeagueResult {
  if (view.anchor !== undefined) {
    throw new InputError("--anchor: this league shows each version's own mean, which needs no anchor");
  }
  const { results, means, ratings, boards } = listStandings(league, view.where);
  const { labels } = results.field;
  const contenders = [...labels.keys()].filter((version) => (means?.boards[version] ?? 0) >= FEWEST_BOARDS);
  const chances = means && contenders.length > 1 ? chancesOfBest(means, contenders) : undefined;
  const rated = [...labels.keys()].filter((version) => boards[version] > 0);
  const steps = stepsOf(ratings, boards, rated);
  const leaderboard = results.tables.leaderboard.map((row): LeagueRow => {
    const version = labels.indexOf(row.strategy);
    const rating = means && { rating: row.ranked_mean, rating_low: row.ranked_low, rating_high: row.ranked_high };
    return {
      ...row,
      ...rating,
      chance_best: chances?.get(version) ?? null,
      ...versionCells(league.index.versions[version]),
      ...(steps.get(version) ?? NO_STEP),
    };
  });
  return {
    ...leagueFacts(league, results.games, view),
    headline: results.headline,
    notes: textsOf([...results.notes.filter(({ kind }) => kind !== "repeats"), ...unfinishedNotes(leaderboard)]),
    ...results.tables,
    leaderboard,
    faults: results.faults.filter(({ count }) => count > 0),
  };
}

function resultOfMatches(whole: League, view: LeagueView): LeagueResult {
  const { anchor: anchorLabel, where } = view;
  const anchor =
    anchorLabel === undefined ? undefined : within("--anchor", () => findVersion(whole.index, anchorLabel));
  const league = where === undefined ? whole : leagueWhere(whole, where);
  const { index, game, ledger } = league;
  const field = leagueField(league);
  const tallies = talliesOf(league);
  const { total } = tallies;

  const boards = boardsByVersion(tallies);
  if (anchor !== undefined && boards[anchor] === 0) {
    throw new InputError(`--anchor: ${anchorLabel} has no games yet${where ? " on those boards" : ""}`);
  }
  const mostPlayed = boards.indexOf(Math.max(...boards));
  const rated = linkedTo(anchor ?? mostPlayed, tallies).filter((version) => boards[version] > 0);
  const unretired = rated.filter((version) => !index.versions[version].isRetired);
  const inPlay = unretired.length > 1 ? unretired : rated;
  const model = ratingModel(game, field.ranking);
  const ratings = model.rate(tallies, inPlay);
  const byWins = model.kind === "wins" ? ratings : rateByWins(tallies, inPlay, game);
  const contenders = rated.filter((version) => boards[version] >= FEWEST_BOARDS);
  const chances = contenders.length > 1 ? chancesOfBest(ratings, contenders) : undefined;
  const zero = anchor === undefined ? inPlay : [anchor];
  const worths = estimatesOf(ratings, rated, model.kind === "own-means" ? [] : zero);
  const strengths = estimatesOf(byWins, rated, zero).map((rating, version) => ({ rating, worth: worths[version] }));

  const steps = stepsOf(ratings, boards, rated);
  const tables = tablesOf(field, { total, strengths, reportedData: ledger.reportedData });
  const leaderboard = tables.leaderboard.map((row): LeagueRow => {
    const version = field.labels.indexOf(row.strategy);
    const rating =
      field.ranking.isMean && ratingCells(scaled(worths[version], model.kind === "own-means" ? rankedSign(field) : 1));
    return {
      ...row,
      ...rating,
      chance_best: chances?.get(version) ?? null,
      ...versionCells(index.versions[version]),
      ...(steps.get(version) ?? NO_STEP),
    };
  });

  const order = leaderboard.map(({ strategy }) => field.labels.indexOf(strategy));
  const notes = [
    ...misfitNotes(field, order, total, byWins),
    ...unratedNotes(field, rated),
    ...forfeitsNotes(field, tables, total),
    ...abandonedTablesNotes(field, total),
    ...unpairedNotes(game),
    ...moveLimitNotes(total),
  ];
  if (where === undefined) notes.push(...repeatsNotes(game, ledger, ledger.distinct.boards.count(total.boards)));
  const active = contenders.filter((version) => !index.versions[version].isRetired);
  const opening = active.length > 1 && leaderboard[0].retired ? "Of those that are not retired, " : "";
  return {
    ...leagueFacts(league, ledger.games, view),
    headline: opening + leagueHeadline(field, ratings, active.length > 1 ? active : contenders),
    notes: textsOf(notes),
    ...tables,
    leaderboard,
    faults: firstFaultsOf(field, ledger, total).filter(({ count }) => count > 0),
  };
}
