import { InputError, within } from "../../../games/input-error.ts";
import { withAssets } from "../../base/assets.ts";
import { amount, fixed, plusMinus } from "../../base/figures.ts";
import type { Given } from "../../base/settings.ts";
import { readSettings, refuseUnknown } from "../../base/settings.ts";
import { LEAGUE_SHOW_FLAGS } from "../../session/command-flags.ts";
import type { Estimate } from "../../statistics/interval.ts";
import { FEWEST_BOARDS, overBoards } from "../../statistics/interval.ts";
import type { Standing } from "../../statistics/league/standing.ts";
import { chancesOfBest, isSettled, rivalsOf } from "../../statistics/league/standing.ts";
import { rounded } from "../../statistics/rounded.ts";
import { dot } from "../../statistics/vectors.ts";
import { findVersion } from "../../store/league-index.ts";
import type { League } from "../../store/read-league.ts";
import { readLeague } from "../../store/read-league.ts";
import { listed } from "../run/headline.ts";
import { repeatsNote } from "../run/notes.ts";
import { forfeitShare } from "../run/ranking.ts";
import type { RunResult } from "../run/result.ts";
import { firstFaultsOf } from "../run/result.ts";
import type { LeaderboardRow } from "../run/rows.ts";
import { standingsOf } from "../run/standings.ts";
import { Results } from "./matches.ts";
import { misfitNote } from "./notes.ts";
import { isByOwnScore, rate, rateByWins } from "./rate.ts";
import { leagueWhere } from "./where.ts";

/** A version that begins with bad luck gets fewer games to make up for it. Simulation shows that this much covers that. */
const WIDENING = 1.1;

export interface LeagueRow extends LeaderboardRow {
  /** Null until it has played enough. */
  chance_best: number | null;
  /** Where a mean counts: a rating in the game's unit. */
  rating?: number | null;
  rating_low?: number | null;
  rating_high?: number | null;
  retired: boolean;
  added: string;
  note: string | null;
  commit: string | null;
}

export interface LeagueResult
  extends Pick<RunResult, "game" | "games" | "rank_by" | "headline" | "notes" | "faults" | "pairings" | "breakdown"> {
  league: string;
  anchor: string | null;
  where: string | null;
  leaderboard: LeagueRow[];
}

/** The versions that games link to `start`. Others' ratings are not on its scale. */
function linkedTo(start: number, { matches }: Results): Set<number> {
  const linked = new Set([start]);
  for (let size = 0; size < linked.size; ) {
    size = linked.size;
    for (const { versions } of matches)
      if (versions.some((version) => linked.has(version))) for (const version of versions) linked.add(version);
  }
  return linked;
}

/** Around the mean of those that have played, or from the anchor. */
export function estimatesOf(
  standing: Standing,
  rated: number[],
  anchor: number | undefined,
  isAbsolute = false,
): Estimate[] {
  const { values, covariance, boards } = standing;
  const base = values.map((_, version) =>
    isAbsolute ? 0 : anchor === undefined ? Number(rated.includes(version)) / rated.length : Number(version === anchor),
  );
  const shared = covariance.map((row) => dot(row, base));
  const [level, own] = [dot(values, base), dot(shared, base)];
  return values.map((value, version) =>
    rated.includes(version)
      ? overBoards(
          value - level,
          WIDENING ** 2 * (covariance[version][version] - 2 * shared[version] + own),
          boards[version],
        )
      : { value: Number.NaN },
  );
}

function headlineFor({ index, game }: League, standing: Standing, contenders: number[], rows: LeagueRow[]): string {
  if (contenders.length < 2) return "There are too few games for an order; turneu league play plays them.";
  const label = (version: number) => index.versions[version].label;
  const [first, second] = contenders.toSorted((a, b) => standing.values[b] - standing.values[a]);
  const rivals = rivalsOf(standing, contenders)
    .sort((a, b) => standing.values[b] - standing.values[a])
    .map(label);
  const { value, low, high } = estimatesOf(standing, contenders, second)[first];
  const [format, unit] = index.rankBy === "wins" ? [fixed, "Elo"] : [amount, game.measure.unit];
  const lead = `${label(first)} is ${format(value)} ${plusMinus(low, high, format)} ${unit} ahead of ${label(second)}`;
  const top = rows.find(({ strategy }) => contenders.some((version) => label(version) === strategy))?.strategy;
  const demoted =
    index.rankBy !== "wins" && top !== label(first) && value > 0
      ? ` But it forfeits more than ${top}, and that counts first.`
      : "";
  if (rivals.length === 0) return `${lead}: a clear lead.${demoted}`;
  if (isSettled(standing, contenders))
    return `${listed([label(first), ...rivals])} cannot be told apart: ${lead}.${demoted}`;
  return `${lead}, but not yet beyond doubt ahead of ${rivals.length > 1 ? listed(rivals) : rivals[0]}.${demoted}`;
}

export function leagueResult(whole: League, given: Given = {}): LeagueResult {
  const { anchor: anchorLabel, where } = readSettings(LEAGUE_SHOW_FLAGS, given);
  const anchor =
    anchorLabel === undefined ? undefined : within("--anchor", () => findVersion(whole.index, anchorLabel));
  const league = where === undefined ? whole : leagueWhere(whole, where);
  const {
    index: { versions, rankBy },
    game,
  } = league;
  const results = Results.of(league);
  const byWins = rateByWins(results);
  const standing = rankBy === "wins" ? byWins : rate(results, rankBy, game.players);
  if (anchor !== undefined && standing.boards[anchor] === 0)
    throw new InputError(`--anchor: ${anchorLabel} has no games yet${where ? " on those boards" : ""}`);
  const linked = linkedTo(anchor ?? standing.boards.indexOf(Math.max(...standing.boards)), results);
  const rated = [...linked].filter((version) => standing.boards[version] > 0);
  const contenders = rated.filter((version) => standing.boards[version] >= FEWEST_BOARDS);
  const chances = contenders.length > 1 ? chancesOfBest(standing, contenders) : undefined;
  const ratings = estimatesOf(standing, rated, anchor, isByOwnScore(rankBy, game.players));
  const standings = standingsOf(league, estimatesOf(byWins, rated, anchor));
  const labels = versions.map(({ label }) => label);
  const rows = standings.leaderboard.map((row) => {
    const version = labels.indexOf(row.strategy);
    const { isRetired, added, note = null, commit = null } = versions[version];
    const { value, low, high } = ratings[version];
    const rating = rankBy !== "wins" && {
      rating: rounded(value, 6),
      rating_low: rounded(low, 6),
      rating_high: rounded(high, 6),
    };
    const untimed = whole.game.reported && { mean_game_us: null };
    return {
      ...row,
      ...untimed,
      ...rating,
      chance_best: chances?.get(version) ?? null,
      retired: isRetired,
      added,
      note,
      commit,
    };
  });
  const merit = (row: LeagueRow) => (rankBy === "wins" ? row.elo : row.rating) ?? -Number.MAX_VALUE;
  const isRated = (row: LeagueRow) => Number(row.elo !== null);
  rows.sort(
    (a, b) =>
      isRated(b) - isRated(a) || (rankBy === "wins" ? 0 : forfeitShare(a) - forfeitShare(b)) || merit(b) - merit(a),
  );
  const leaderboard = rows.map((row, place) => ({ ...row, rank: place + 1 }));
  const order = leaderboard.map(({ strategy }) => labels.indexOf(strategy));
  const unrated = labels.filter((_, version) => !rated.includes(version));
  const notes = [
    misfitNote(order, labels, results, byWins, game.players),
    rated.length > 0 &&
      unrated.length > 0 &&
      `${unrated.length > 1 ? `${listed(unrated)} have` : `${unrated[0]} has`} no rating, for want of games against the others.`,
    where === undefined && repeatsNote(league, league.progress.distinct.boards.count(results.total.boards)),
  ];
  const active = contenders.filter((version) => !versions[version].isRetired);
  return {
    ...{
      league: league.folder,
      game: game.name,
      games: league.progress.games,
      rank_by: rankBy,
      anchor: anchorLabel ?? null,
      where: where ?? null,
    },
    headline:
      (active.length > 1 && leaderboard[0].retired ? "Of those that are not retired, " : "") +
      headlineFor(league, standing, active.length > 1 ? active : contenders, leaderboard),
    notes: notes.filter((note) => typeof note === "string"),
    ...standings,
    leaderboard,
    faults: firstFaultsOf(league, standings).filter(({ count }) => count > 0),
  };
}

export function showLeague(folder: string, given: Given = {}): Promise<{ league: League; result: LeagueResult }> {
  return withAssets(async (assets) => {
    refuseUnknown(given, LEAGUE_SHOW_FLAGS);
    const league = await readLeague(folder, assets);
    return { league, result: leagueResult(league, given) };
  });
}
