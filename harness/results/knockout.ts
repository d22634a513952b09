import { CLUSTER, ENTRANT } from "../core/tally.ts";
import { playsInRounds, rankingOf, type Tournament } from "../core/tournament.ts";
import { noExtremes, widenExtremes } from "../core/worth.ts";
import { rounded } from "../statistics/rounded.ts";
import { type Bracket, buildBracket, matchesOf, roundsFor } from "./bracket.ts";
import type { BracketRow } from "./rows.ts";

type Criterion = NonNullable<BracketRow["decided_by"]>;

/**
 * These break ties, in order. When wins count, the margin leaves out forfeited games, so forfeits come before it. When
 * a mean counts, the forfeits are already charged in the margin.
 */
const CRITERIA_BY_WINS: Criterion[] = ["points", "forfeits", "margin", "seeding"];
const CRITERIA_BY_MEAN: Criterion[] = ["margin", "forfeits", "points", "seeding"];

export interface MatchScore {
  firstPoints: number;
  secondPoints: number;
  /** The first's total margin, with any luck removed. */
  margin: number;
  winner: number;
  decidedBy: Criterion;
}

/**
 * Returns whichever of the two has played in the next round. A stored bracket must stay as it was played, even if it
 * was decided under other tie-breaks.
 */
function wentOn({ ledger }: Tournament, entrants: number[], round: number): number | undefined {
  const next = ledger.stages.at(round);
  if (!next) return undefined;
  const onOpenBoard = round === ledger.stages.length - 1 ? ledger.openBoard.games.flat() : [];
  return entrants.find((entrant) => next.of("entrants", entrant)[ENTRANT.games] > 0 || onOpenBoard.includes(entrant));
}

/**
 * Returns the first entrant's total lead in the mean that counts. Later rounds must not change it, so a forfeit is
 * charged by the results up to this round only.
 */
function totalLead(tournament: Tournament, stage: number, first: number, second: number): number {
  const { stages } = tournament.ledger;
  const extremes = noExtremes();
  for (const { sections } of stages.slice(0, stage + 1)) widenExtremes(extremes, sections.extremes);
  const worth = stages[stage].worth(extremes);
  const lead = worth.total(first) - worth.total(second);
  // A margin counts for one and against the other, so the difference of their totals has it twice.
  return rounded(rankingOf(tournament).isOwn ? lead : lead / 2, 6) ?? 0;
}

/** The result of a match, or undefined while it has boards to play. */
export function matchScore(
  tournament: Tournament,
  first: number,
  second: number,
  round: number,
): MatchScore | undefined {
  const stage = playsInRounds(tournament) ? round - 1 : 0;
  const tally = tournament.ledger.stages.at(stage);
  if (tally?.boards !== tournament.schedule.boards) return undefined;
  const { wins, draws, losses } = tally.results(first, second);
  const forfeitsOf = (entrant: number) => tally.of("entrants", entrant)[ENTRANT.forfeits];
  const { isMean } = rankingOf(tournament);
  const leads = {
    points: wins - losses,
    forfeits: forfeitsOf(second) - forfeitsOf(first),
    margin: isMean ? totalLead(tournament, stage, first, second) : tally.fairMargins(first, second)[CLUSTER.x],
    seeding: 1,
  };
  const criteria = isMean ? CRITERIA_BY_MEAN : CRITERIA_BY_WINS;
  const deciding = criteria.filter((criterion) => leads[criterion] !== 0);
  const favoured = (criterion: Criterion) => (leads[criterion] > 0 ? first : second);
  const winner = wentOn(tournament, [first, second], round) ?? favoured(deciding[0]);
  return {
    firstPoints: wins + draws / 2,
    secondPoints: losses + draws / 2,
    margin: leads.margin,
    winner,
    decidedBy: deciding.find((criterion) => favoured(criterion) === winner) ?? "seeding",
  };
}

export function bracketOf(tournament: Tournament): Bracket {
  const { length } = tournament.plan.entrants;
  return buildBracket(length, (first, second, round) => matchScore(tournament, first, second, round)?.winner);
}

export function bracketRows(tournament: Tournament, labels: string[]): BracketRow[] {
  return matchesOf(bracketOf(tournament)).flatMap(({ round, first, second, winner }) => {
    if (first === undefined || second === undefined) return [];
    const score = matchScore(tournament, first, second, round);
    return {
      round,
      first: labels[first],
      second: labels[second],
      winner: winner === undefined ? null : labels[winner],
      first_points: score?.firstPoints ?? null,
      second_points: score?.secondPoints ?? null,
      margin: rounded(score?.margin, 6),
      decided_by: score?.decidedBy ?? null,
    };
  });
}

/** Returns the round in which each entrant went out. An entrant that is still in gets the round after the final. */
export function roundsReached(bracket: BracketRow[], labels: string[]): number[] {
  return labels.map((label) => {
    const lost = bracket.find(
      ({ first, second, winner }) => [first, second].includes(label) && winner !== null && winner !== label,
    );
    return lost?.round ?? roundsFor(labels.length) + 1;
  });
}
