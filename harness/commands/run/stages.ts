import type { Lineup } from "../../core/batch.ts";
import type { Pairing } from "../../core/lineups.ts";
import { everyPairing, gauntletPairings, lineupOf } from "../../core/lineups.ts";
import { itemSize } from "../../core/meeting.ts";
import { Scorer } from "../../core/scorer.ts";
import { comparisonLineup, tableLineup } from "../../core/table-schedule.ts";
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

export function testStateOf(run: Run): TestState | undefined {
  const { test, rankBy } = run.manifest.schedule;
  return test && new PairTotals(run.progress.stages[0], run.game.players).state(test, rankBy);
}

export interface Stage extends Lineup {
  index: number;
  gamesDone: number;
}

/** For any format but a knockout in rounds. */
export function onlyLineup({ manifest: { plan, schedule }, game: { players } }: Run): Lineup {
  const entrants = plan.entrants.length;
  const isGauntlet = schedule.format === "gauntlet";
  if (players <= 2)
    return lineupOf(isGauntlet ? gauntletPairings(entrants) : everyPairing(entrants), entrants, players);
  return schedule.test
    ? comparisonLineup(entrants, players, schedule.rankBy ?? "wins")
    : tableLineup(entrants, players, plan.seed, isGauntlet);
}

/** What to play next, given only what is stored. That is all there is to resuming. */
export function nextStage(run: Run): Stage | undefined {
  const { schedule, plan } = run.manifest;
  const entrants = plan.entrants.length;
  const stage = (index: number, lineup: Lineup) => {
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
        lineupOf(
          round.map(({ first, second }) => [first, second] as Pairing),
          entrants,
          2,
        ),
      )
    );
  }
  const only = stage(0, onlyLineup(run));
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
  new Scorer({ tally }, { ...stage, seatings, meetings }, game).addBoard(
    undefined,
    Float64Array.from(openBoard),
    0,
    tally.boards + 1,
  );
  return stages.with(stage.index, tally);
}

export function plannedGames(run: Run): number {
  const { manifest, game } = run;
  const entrants = manifest.plan.entrants.length;
  const { format, boards } = manifest.schedule;
  if (game.players !== 2) return boards * onlyLineup(run).seatings.length;
  return boards * (entrants - 1) * (format === "round-robin" ? entrants : 2);
}
