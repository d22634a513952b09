import { hashText } from "../../../games/random.ts";
import type { BatchResult, BoardList, Work } from "../../core/batch.ts";
import { boardIn } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { followStreaks } from "../../core/streaks.ts";
import { Tally, tallyShape } from "../../core/tally.ts";
import { dispatch } from "../../execution/dispatch.ts";
import type { Executor } from "../../execution/executor.ts";
import type { Warner } from "../../session/make-plan.ts";
import { isSettled, leaderOf, PLACED_BOARDS } from "../../statistics/league/standing.ts";
import type { LeagueIndex } from "../../store/league-index.ts";
import { changeIndex } from "../../store/league-index.ts";
import { countGames } from "../../store/progress.ts";
import type { League } from "../../store/read-league.ts";
import { learnColumns } from "../../store/referee-rows.ts";
import type { RunWriter } from "../../store/run-writer.ts";
import { matchLineup, Results } from "./matches.ts";
import type { Field, PlannedMatch } from "./next-round.ts";
import { nextRound, owedMatches } from "./next-round.ts";
import { rate } from "./rate.ts";

export interface LeagueHooks extends Warner {
  /** Aborting it ends the play early. The games so far are kept. */
  signal?: AbortSignal;
  onProgress?(progress: { games: number; leader: string | undefined }): void;
  /** Gets the league before its first game. It changes as they come. */
  onOpen?(league: League): Promise<void>;
}

export type Ending = "budget" | "settled" | "no-boards" | "interrupted" | "stopped";

/** Plays a league for as long as its versions stay the same. */
export class Rounds {
  /** The version whose timeouts stopped it. */
  stalled: string | undefined;
  private readonly league: League;
  private readonly writer: RunWriter;
  private readonly listed: BoardList | undefined;
  private readonly hooks: LeagueHooks;
  private readonly results: Results;
  private readonly field: Field;
  private readonly streaks: number[];
  private readonly pace = { games: 0 };
  private readonly warned = new Set<number>();

  constructor(league: League, writer: RunWriter, listed: BoardList | undefined, hooks: LeagueHooks) {
    const { index, game } = league;
    this.league = league;
    this.writer = writer;
    this.listed = listed;
    this.hooks = hooks;
    this.results = Results.of(league);
    this.field = {
      active: activeIn(index),
      players: game.players,
      rankBy: index.rankBy,
      listed: listed?.length ?? Infinity,
    };
    this.streaks = index.versions.map(() => 0);
  }

  /** The league numbers its boards as they are played. A match goes round a list from a place of its own. */
  private workOf({ versions, boards }: PlannedMatch, boardsBefore: number): Work {
    const { manifest, game } = this.league;
    const { listed } = this;
    const lineup = matchLineup(game.players);
    const { length } = lineup.seatings;
    const contestants = contestantsOf(manifest.plan);
    const shift = (hashText(versions.join()) >>> 0) + this.results.boardsOf(versions) - boardsBefore;
    return {
      ...{
        ...lineup,
        plan: manifest.plan,
        contestants: versions.map((version) => contestants[version]),
        shape: tallyShape(versions.length, game),
      },
      ...{
        from: boardsBefore * length,
        to: (boardsBefore + boards) * length,
        firstGame: boardsBefore * length + 1,
        grain: length,
      },
      rows: true,
      collect: game.reported && "figures",
      boards: listed && {
        slice: (from, to) =>
          Array.from({ length: to - from }, (_, i) => boardIn(listed, (shift + from + i) % listed.length)),
      },
    };
  }

  private async keep(result: BatchResult, { contestants, shape }: Work): Promise<void> {
    const { league, results } = this;
    const versions = contestants.map(({ entrant }) => entrant);
    const faults = result.faults.map((fault) => ({
      ...fault,
      entrant: versions[fault.entrant],
      opponent: fault.opponent === undefined ? undefined : versions[fault.opponent],
    }));
    const records = result.records.map((record) => ({
      ...record,
      seats: record.seats.map((seat) => ({ ...seat, contestant: versions[seat.contestant] })),
    }));
    if (learnColumns(league, records)) {
      await changeIndex(league.folder, (index = league.index) => ({
        ...index,
        plan: { ...index.plan, game: league.manifest.plan.game },
      }));
    }
    const ours = { ...result, faults, records };
    this.writer.append(ours, () => {
      countGames(league.progress, ours);
      results.add(versions, new Tally(shape, result.tally));
    });
    for (const [version, text] of result.warnings)
      if (this.warned.size < this.warned.add(version).size) this.hooks.onWarning?.(text);
  }

  private isStalled(result: BatchResult, { contestants, plan }: Work): boolean {
    const counts = contestants.map(({ entrant }) => this.streaks[entrant]);
    const stalled = result.stalled ?? followStreaks(counts, result.streaks, plan.limits.maxTimeouts);
    for (const [i, { entrant }] of contestants.entries()) this.streaks[entrant] = counts[i];
    if (stalled !== undefined) this.stalled = plan.entrants[contestants[stalled].entrant].label;
    return stalled !== undefined;
  }

  /** Up to `lastBoard` of the league. Returns undefined if `signal` aborts first. */
  async play(
    executor: Executor,
    lastBoard: number,
    stopsWhenSettled: boolean,
    signal: AbortSignal,
  ): Promise<Ending | undefined> {
    const { league, results, field } = this;
    const { total } = results;
    const firstBoard = total.boards;
    while (!signal.aborted) {
      const standing = rate(results, field.rankBy, field.players);
      const leader = league.index.versions[leaderOf(standing, field.active)].label;
      if (total.boards >= lastBoard) return "budget";
      if (stopsWhenSettled && isSettled(standing, field.active) && owedMatches(results, standing, field).length === 0)
        return "settled";
      const round = nextRound(results, standing, field, total.boards - firstBoard, lastBoard - total.boards);
      if (round.length === 0) return "no-boards";
      const works = round.map((match, i) =>
        this.workOf(
          match,
          round.slice(0, i).reduce((sum, { boards }) => sum + boards, total.boards),
        ),
      );
      for await (const result of dispatch(executor, works, signal, this.pace)) {
        const work = works.find(({ to }) => result.from < to) as Work;
        if (result.stalled === undefined) await this.keep(result, work);
        if (this.isStalled(result, work)) return "stopped";
        this.hooks.onProgress?.({
          games: league.progress.games,
          leader: total.boards > PLACED_BOARDS ? leader : undefined,
        });
      }
    }
    return undefined;
  }
}

export const activeIn = ({ versions }: LeagueIndex) =>
  [...versions.keys()].filter((version) => !versions[version].isRetired);
