import { quoted } from "../../games/input-error.ts";
import type { Warnings } from "../base/warnings.ts";
import { type BatchResult, batchOf, type Work } from "../core/batch.ts";
import { KEPT_NUMBERS, MAX_DATA_NAMES } from "../core/bot-numbers.ts";
import type { FaultRecord } from "../core/game-record.ts";
import type { Plan } from "../core/plan.ts";
import { type DataNames, dataNamesIn } from "../core/reported-data.ts";
import { StreakFollower } from "../core/streaks.ts";
import { dispatch, type Pace } from "./dispatch.ts";
import type { Executor } from "./executor.ts";
import { FileWatch } from "./file-watch.ts";
import { beginsWithTester, unlessAllFail } from "./first-cases.ts";
import { watchMemory } from "./memory-watch.ts";

/** A batch warns of at most this many names that its referee reports and that are not kept. */
const MAX_UNKEPT = 5;

/** What a command supplies: the next work, and what to do with a result. */
export interface Job {
  /** Gives some work once all the earlier work has been taken, and none when the job is done. */
  nextWork(): Work[];
  /** Gets the results in order. */
  take(result: BatchResult, work: Work): void;
  /** A job that may be done in the middle of a batch says after which game it is, or gives undefined to play on. */
  stoppingPoint?(result: BatchResult): number | undefined;
  /** Whether the rest of the work is no longer needed. It is asked after each result. */
  hasEnough?(): boolean;
  /** Whether too many timeouts only end the work in which they came, whose last result is then taken too. */
  outlivesTimeouts?: boolean;
  /** Whether an entrant with too many timeouts forfeits its remaining games, instead of ending the job. */
  forfeitsStalled?: boolean;
  /** Whether the games are played only to be looked at, so that even the failure of all is a result. */
  isTrial?: boolean;
  /** The names of a referee program's numbers that the job keeps, if it keeps any. */
  keptNames?(): DataNames;
  /** Tells the user how far the job is. It is called at the start, and after each result. */
  showProgress?(): void;
}

/** How a job ended. An entrant has stalled when it has timed out in too many games in a row. */
export type JobEnding =
  { kind: "done" } | { kind: "interrupted" } | { kind: "stalled"; entrant: number; fault: FaultRecord | undefined };

function stalledIn({ faults }: BatchResult, entrant: number): JobEnding {
  return { kind: "stalled", entrant, fault: faults.findLast((fault) => fault.entrant === entrant) };
}

function withForfeits(work: Work, outFrom: Map<number, number>): Work {
  if (outFrom.size === 0) return work;
  return { ...work, contestants: work.contestants.map((each) => ({ ...each, outFrom: outFrom.get(each.entrant) })) };
}

/** Plays the games of every command. It passes on warnings, follows timeouts in a row, and watches the memory and the bots' files. */
export class Driver {
  readonly executor: Executor;
  private readonly warnings: Warnings;
  private readonly pace: Pace = { games: 0 };
  private readonly files = new FileWatch();
  private stopWatching: (() => void) | undefined;

  constructor(executor: Executor, warnings: Warnings) {
    this.executor = executor;
    this.warnings = warnings;
  }

  async play(job: Job, signal?: AbortSignal): Promise<JobEnding> {
    const streaks = new StreakFollower();
    const outFrom = new Map<number, number>();
    job.showProgress?.();
    while (!signal?.aborted) {
      const works = job.nextWork().map((work) => withForfeits(work, outFrom));
      if (works.length === 0) return { kind: "done" };
      this.watchModules(works[0].plan);
      this.files.addPlan(works[0].plan);
      const batches = dispatch(this.executor, works, signal, this.pace);
      for await (const played of beginsWithTester(works[0]) && !job.isTrial
        ? unlessAllFail(batches, signal)
        : batches) {
        const { work } = played;
        const result = await this.cutShort(job, played.result, work);
        this.files.check();
        this.tellWarnings(result, work);
        if (result.stalled !== undefined && !job.outlivesTimeouts) {
          const { entrant } = work.contestants[result.stalled];
          if (!job.forfeitsStalled) return stalledIn(result, entrant);
          // The batch has ended in the middle of a board, so it is played again, and its last game is forfeited at once.
          this.giveUp(entrant, work, result.to - 1, outFrom);
          break;
        }
        job.take(result, work);
        this.tellUnkeptNames(job, result);
        this.tellUnkeptNumbers(job, result, work);
        job.showProgress?.();
        const entrant = streaks.follow(result.streaks, work.contestants, work.plan.limits.maxTimeouts);
        if (entrant !== undefined && !job.outlivesTimeouts && !outFrom.has(entrant)) {
          if (!job.forfeitsStalled) return stalledIn(result, entrant);
          this.giveUp(entrant, work, result.to, outFrom);
          break;
        }
        if (result !== played.result || job.hasEnough?.()) break;
      }
    }
    return { kind: "interrupted" };
  }

  /** `from` is the place in the work of the first game that the entrant forfeits. */
  private giveUp(entrant: number, work: Work, from: number, outFrom: Map<number, number>): void {
    const { entrants, limits } = work.plan;
    outFrom.set(entrant, work.firstGame + from - work.from);
    this.warnings.tell(
      `${entrants[entrant].label} timed out in ${limits.maxTimeouts} games in a row, and forfeits its remaining games`,
    );
  }

  /** A tally cannot be cut, so a batch in which the job ends is played again up to that point. */
  private async cutShort(job: Job, result: BatchResult, work: Work): Promise<BatchResult> {
    const end = result.stalled === undefined ? job.stoppingPoint?.(result) : undefined;
    return end === undefined || end === result.to ? result : this.executor.run(batchOf(work, result.from, end));
  }

  private tellWarnings({ warnings }: BatchResult, { plan }: Work): void {
    for (const [entrant, text] of warnings) this.warnings.tell(text, `player ${plan.entrants[entrant].label}`);
  }

  private tellUnkeptNames(job: Job, { records }: BatchResult): void {
    const kept = job.keptNames?.();
    if (!kept) return;
    const reported = dataNamesIn(records);
    const unkept = new Set([
      ...reported.game.filter((name) => !kept.game.includes(name)),
      ...reported.seat.filter((name) => !kept.seat.includes(name)),
      ...records.flatMap(({ data }) => data?.unkept ?? []),
    ]);
    for (const name of [...unkept].slice(0, MAX_UNKEPT)) {
      const why = `it is no number, or there are more than ${MAX_DATA_NAMES}`;
      this.warnings.tell(`the referee reports ${quoted(name)}, which is not kept, since ${why}`, `unkept ${name}`);
    }
  }

  private tellUnkeptNumbers(job: Job, { numbers }: BatchResult, { plan }: Work): void {
    const kept = job.keptNames?.().seat;
    if (!kept) return;
    for (const { entrants, seats, unkept } of numbers) {
      for (const [seat, entrant] of entrants.entries()) {
        const name = unkept[seat] ?? Object.keys(seats[seat]).find((each) => !kept.includes(each));
        if (name === undefined) continue;
        const { label } = plan.entrants[entrant];
        this.warnings.tell(
          `${label} reports a value of ${quoted(name)} that is not kept: ${KEPT_NUMBERS}`,
          `unkept by ${label}`,
        );
      }
    }
  }

  /** Only modules that are not isolated share this process's memory. */
  private watchModules({ entrants, limits }: Plan): void {
    const modules = entrants.filter(({ source }) => source.kind === "module" && !source.isConfined && !limits.isolate);
    if (modules.length === 0) return;
    this.stopWatching ??= watchMemory([...new Set(modules.map(({ label }) => label))], this.warnings.tell);
  }

  /** Closes the executor too. */
  close(): Promise<void> {
    this.stopWatching?.();
    return this.executor.close();
  }
}
