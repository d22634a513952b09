import type { Lineup } from "../../core/batch.ts";
import type { Pairing } from "../../core/lineups.ts";
import { everyPairing, gauntletPairings, lineupOf } from "../../core/lineups.ts";
import { itemSize } from "../../core/meeting.ts";
import { Scorer } from "../../core/scorer.ts";
import { CLUSTER, ENTRANT, PAIRING, Tally } from "../../core/tally.ts";
import type { TestState } from "../../statistics/sequential.ts";
import type { Run } from "../../store/progress.ts";
import { type Bracket, buildBracket, matchesOf } from "./bracket.ts";
import { PairTotals } from "./pair-totals.ts";

/** A one-player knockout needs no rounds: every entrant's scores serve for all its matches. */
const playsInRounds = ({ manifest, game }: Run) => manifest.schedule.format === "knockout" && game.players === 2;

export interface MatchScore {
  firstPoints: number;
  secondPoints: number;
  /** In total, for the first, with any luck removed. */
  margin: number;
  /** Positive if the first goes through. */
  lead: number;
  decidedBy: "points" | "forfeits" | "margin" | "seeding";
}

export function matchScore(run: Run, first: number, second: number, round: number): MatchScore | undefined {
  const tally: Tally | undefined = run.progress.stages[playsInRounds(run) ? round - 1 : 0];
  if (tally?.boards !== run.manifest.schedule.boards) return undefined;
  const sums = tally.pairing(first, second);
  const firstPoints = sums[PAIRING.wins] + sums[PAIRING.draws] / 2;
  const secondPoints = sums[PAIRING.losses] + sums[PAIRING.draws] / 2;
  const margin = tally.pairingMargins(first, second, tally.shape.hasLuck === true)[CLUSTER.x];
  const { rankBy } = run.manifest.schedule;
  const forfeits = rankBy
    ? tally.of("entrants", second)[ENTRANT.forfeits] - tally.of("entrants", first)[ENTRANT.forfeits]
    : 0;
  const leads = { points: firstPoints - secondPoints, forfeits, margin, seeding: 1 };
  // The margin leaves forfeited games out, so it never comes before them.
  const order =
    (rankBy ?? "wins") === "wins"
      ? (["points", "forfeits", "margin"] as const)
      : (["forfeits", "margin", "points"] as const);
  const decidedBy = order.find((name) => leads[name] !== 0) ?? "seeding";
  return { firstPoints, secondPoints, margin, lead: leads[decidedBy], decidedBy };
}

export function bracketOf(run: Run): Bracket {
  return buildBracket(run.manifest.plan.entrants.length, (first, second, round) => {
    const score = matchScore(run, first, second, round);
    return score && (score.lead > 0 ? first : second);
  });
}

export function testStateOf({ manifest: { schedule }, progress }: Run): TestState | undefined {
  return schedule.test && new PairTotals(progress.stages[0]).state(schedule.test, schedule.rankBy);
}

export interface Stage extends Lineup {
  index: number;
  gamesDone: number;
}

/** What to play next, given only what is stored. That is all there is to resuming. */
export function nextStage(run: Run): Stage | undefined {
  const { schedule, plan } = run.manifest;
  const entrants = plan.entrants.length;
  const stage = (index: number, pairings: Pairing[]) => {
    const lineup = lineupOf(pairings, entrants, run.game.players);
    const boardsDone = run.progress.stages[index]?.boards ?? 0;
    return {
      ...lineup,
      index,
      gamesDone: boardsDone * lineup.seatings.length + run.progress.openBoard.length / itemSize(run.game.players),
    };
  };
  if (playsInRounds(run)) {
    const open = matchesOf(bracketOf(run)).filter(({ winner }) => winner === undefined);
    const round = open.filter((match) => match.round === open[0].round);
    return (
      open[0] &&
      stage(
        open[0].round - 1,
        round.map(({ first, second }) => [first, second] as Pairing),
      )
    );
  }
  const only = stage(0, schedule.format === "gauntlet" ? gauntletPairings(entrants) : everyPairing(entrants));
  const isDecided = only.gamesDone > 0 && Boolean(testStateOf(run)?.accepted);
  return only.gamesDone < schedule.boards * only.seatings.length && !isDecided ? only : undefined;
}

/** The tallies with an unfinished board counted as far as it has come, so that standings cover every game played. */
export function stagesSoFar(run: Run): Tally[] {
  const { stages, openBoard } = run.progress;
  const stage = openBoard.length > 0 && nextStage(run);
  if (!stage) return stages;
  const seatings = stage.seatings.slice(0, openBoard.length / itemSize(run.game.players));
  const meetings = stage.meetings.filter((games) => Math.max(...games) < seatings.length);
  const tally = new Tally(stages[stage.index].shape).add(stages[stage.index].cells);
  // A boards file is not at hand when a run is only read, so the board goes into no band.
  const game = { ...run.game, boards: { ...run.game.boards, traits: {} } };
  new Scorer({ tally }, { seatings, meetings }, game).addBoard(undefined, Float64Array.from(openBoard), 0);
  return stages.with(stage.index, tally);
}

export function plannedGames({ manifest, game }: Run): number {
  const entrants = manifest.plan.entrants.length;
  const { format, boards } = manifest.schedule;
  if (game.players === 1) return boards * entrants;
  return boards * (entrants - 1) * (format === "round-robin" ? entrants : 2);
}
