// Builds the commits of a bisection as they are needed, and compares them.

import { InputError, isInputError } from "../../../games/input-error.ts";
import { times } from "../../base/figures.ts";
import { numberBoards } from "../../core/open-game.ts";
import { smallSeed } from "../../core/seeds.ts";
import { keyLine } from "../../players/cannot-start.ts";
import { shortHash } from "../../session/git/repository.ts";
import { loadEach } from "../../session/make-plan.ts";
import type { BisectRequest } from "../../session/requests/bisect.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { BenchHooks } from "../bench/bench.ts";
import { compareSpeed, type Speed } from "../bench/speed.ts";
import { SubjectFailed } from "../bench/stopwatch.ts";
import { compareStrength } from "../bench/strength.ts";
import { SubjectGames } from "../bench/subject-games.ts";

/** One comparison of a bisection, or a commit that was skipped. */
export interface Tried {
  commit: string;
  subject: string;
  /** The commit that it was compared with. */
  against: string | null;
  /** A commit is `skipped` if it does not build or play. A match that gives no verdict is `unclear`. */
  verdict: "ok" | "slower" | "weaker" | "unclear" | "skipped";
  /** Its time divided by that of the other, where speed was compared. */
  ratio: number | null;
  detail: string;
}

export class Comparer {
  readonly tried: Tried[] = [];
  private readonly request: BisectRequest;
  private readonly hooks: BenchHooks;
  private readonly loaded = new Map<number, SubjectGames | InputError>();

  constructor(request: BisectRequest, hooks: BenchHooks) {
    this.request = request;
    this.hooks = hooks;
  }

  private readonly tell = (progress: string) => this.hooks.onProgress?.(progress);

  private note(commit: number, than: number | undefined, found: Pick<Tried, "verdict" | "ratio" | "detail">): Tried {
    const { hash, subject } = this.request.commits[commit];
    const against = than === undefined ? null : this.request.commits[than].hash;
    const tried = { commit: hash, subject, against, ...found };
    this.tried.push(tried);
    const what = against === null ? "is skipped" : `against ${shortHash(against)}`;
    this.hooks.onStep?.(`${shortHash(hash)} ${what}: ${found.detail}`);
    return tried;
  }

  private skip(commit: number, why: InputError): Tried {
    this.loaded.set(commit, why);
    return this.note(commit, undefined, { verdict: "skipped", ratio: null, detail: keyLine(why.message) });
  }

  private async build(commit: number): Promise<SubjectGames | InputError> {
    const { set, commits } = this.request;
    const [entrant] = await loadEach(set.session, [commits[commit].spec]);
    if (isInputError(entrant)) return entrant;
    const played = await SubjectGames.of(entrant, set, this.tell);
    return played.problem === undefined ? played : new InputError(`${entrant.label} does not play: ${played.problem}`);
  }

  async builds(commit: number): Promise<boolean> {
    if (!this.loaded.has(commit)) {
      const built = await this.build(commit);
      if (isInputError(built)) this.skip(commit, built);
      else this.loaded.set(commit, built);
    }
    return !isInputError(this.loaded.get(commit));
  }

  /** Returns a commit's bot with its games. It throws if that does not build or play. */
  async gamesOf(commit: number): Promise<SubjectGames> {
    const built = this.loaded.get(commit) ?? (await this.build(commit));
    if (isInputError(built)) throw built;
    this.loaded.set(commit, built);
    return built;
  }

  /**
   * A timing that stays unclear still counts as slower if its best estimate is beyond the threshold. A commit that
   * fails while it is timed is skipped, unless it is the last one, without which there is nothing to search for.
   */
  async speed(commit: number, than: number, threshold: number): Promise<Tried> {
    const now = await this.gamesOf(commit);
    const old = await this.gamesOf(than);
    const limits = { ...this.request.limits, threshold };
    let speed: Speed;
    try {
      speed = await compareSpeed(now, { kind: "code", played: old }, limits, this.tell);
    } catch (error) {
      if (!(error instanceof SubjectFailed)) throw error;
      const failed = now.problem === undefined ? old : now;
      const failure = new InputError(`${failed.subject.label} failed: ${failed.problem}`);
      if (failed === old || commit === this.request.commits.length - 1) throw failure;
      return this.skip(commit, failure);
    }
    const ratio = Math.max(speed.warm.value, speed.cold?.value ?? 0);
    const verdict = ratio > 1 + threshold ? "slower" : speed.verdict;
    return this.note(commit, than, { verdict, ratio: rounded(ratio, 3), detail: `it takes ${times(ratio)} the time` });
  }

  /** Each match has boards of its own, since the same boards would repeat a deterministic bot's bad luck. */
  async strength(commit: number, than: number): Promise<Tried> {
    const { set, limits } = this.request;
    const now = await this.gamesOf(commit);
    const old = await this.gamesOf(than);
    const seed = (smallSeed(set.session.seed) + this.tried.length) % 2 ** 32;
    const session = {
      ...set.session,
      seed,
      game: { ...set.session.game, ...numberBoards(set.session.game.boards, seed) },
    };
    const rivals = { now: now.subject, old: old.subject, wasPerfect: old.meanRegret === 0 };
    const { verdict, detail } = await compareStrength(rivals, session, limits.strengthTime, this.tell);
    return this.note(commit, than, { verdict: verdict === "failed" ? "unclear" : verdict, ratio: null, detail });
  }
}
