import { InputError, quoted, within } from "../../games/input-error.ts";
import type { Strategy } from "../../strategies/strategy.ts";
import type { Assets } from "../base/assets.ts";
import { flagOf, type Given, readSettings } from "../base/settings.ts";
import { memoryText } from "../base/units.ts";
import { contestantsOf } from "../core/contestant.ts";
import { BotFault } from "../core/fault.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Entrant, Limits, Plan } from "../core/plan.ts";
import type { BotFacts } from "../core/player.ts";
import { using } from "../execution/executor.ts";
import { Pool } from "../execution/pool.ts";
import { canConfine, UNCONFINED } from "../players/olympiad/sandbox.ts";
import { RemotePlayer } from "../players/remote-player.ts";
import { doubtsAbout } from "../players/strategy-options.ts";
import type { ChosenGame } from "./choose-game.ts";
import { readCsvStyle } from "./choose-out.ts";
import { LIMIT_FLAGS, readYielding } from "./flags.ts";
import { labelOf, Resolver } from "./resolve-entrants.ts";
import { MAX_ENTRANTS, objectSpec, parseSpec, type Spec } from "./spec.ts";

export function parseSpecs(entrants: unknown): Spec[] {
  const isEntrant = (entrant: unknown) =>
    typeof entrant === "string" || typeof (entrant as Strategy)?.start === "function";
  if (!Array.isArray(entrants) || !entrants.every(isEntrant)) {
    throw new InputError(
      'entrants must be a list of specs, such as ["greedy", "./bot.ts"], or of objects with a start() function',
    );
  }
  const specs = (entrants as (string | Strategy)[]).flatMap((entrant, index) => {
    if (typeof entrant !== "string") return objectSpec(entrant, index + 1);
    // It is not quoted back, since it may hold a password.
    if (/^rediss?:/.test(entrant)) throw new InputError("a Redis address is no entrant; put --queue before it");
    return within(quoted(entrant), () => parseSpec(entrant));
  });
  if (specs.length > MAX_ENTRANTS)
    throw new InputError(`there are ${specs.length} entrants, and the limit is ${MAX_ENTRANTS}`);
  return specs;
}

/** Loads or starts each outside entrant once, so that one that cannot is found before any game. Gives what they say of themselves. */
export async function tryEntrants(plan: Plan, game: OpenGame, assets: Assets): Promise<(BotFacts | undefined)[]> {
  const isOutside = ({ source }: Entrant) => source.kind === "module" || source.kind === "program";
  // Under a referee program they speak its language, not ours.
  if (game.reported || !plan.entrants.some(isOutside)) return [];
  return using(new Pool(1, assets), async (pool) => {
    const facts: (BotFacts | undefined)[] = [];
    for (const { entrant: index, options } of contestantsOf(plan)) {
      const entrant = plan.entrants[index];
      if (!isOutside(entrant)) continue;
      const player = new RemotePlayer((call) => pool.call(plan, call), index, entrant.source, game);
      const fault =
        (await player.prepare(options)?.catch((error: unknown) => {
          if (!(error instanceof BotFault)) throw error;
          return player.finish(error.fault);
        })) ?? undefined;
      const { memoryBytes } = plan.limits;
      if (
        fault &&
        memoryBytes &&
        /out of memory|cannot (map|allocate)|failed to map|bad_alloc|MemoryError|stack trace|SIG(ABRT|SEGV|TRAP|ILL)/i.test(
          fault.detail + fault.output,
        )
      ) {
        throw new InputError(
          `${entrant.spec} cannot start within --memory ${memoryText(memoryBytes)} (${fault.detail}); give it more`,
        );
      }
      const said = fault?.output?.trim().split("\n").slice(-12).join("\n");
      if (fault) throw new InputError(`${entrant.spec} cannot start: ${fault.detail}${said ? `\n${said}` : ""}`);
      facts[index] = player.facts;
    }
    return facts;
  });
}

function refuseTwins(entrants: Entrant[]): void {
  const twin = entrants.find(({ label }, i) => entrants.findIndex((other) => other.label === label) < i);
  if (twin) {
    throw new InputError(`two entrants are called ${quoted(twin.label)}; give one a label, such as other=${twin.spec}`);
  }
}

const USUAL_GAME_MS = 600_000;

export function readLimits(given: Given, game: OpenGame, maxTimeouts: number): Limits {
  const { moveTime, memory, isolate } = readSettings(LIMIT_FLAGS, given);
  const { time, setupTime, gameTime = USUAL_GAME_MS } = readYielding(given, game);
  const idle = game.reported && ["moveTime", "time", "setupTime"].find((name) => given[name] !== undefined);
  if (idle)
    throw new InputError(
      `${flagOf(idle)} does not apply, since the referee keeps the bots' time; --game-time limits a whole game`,
    );
  const bank = time && { ...time, mostMs: given.moveTime === undefined ? undefined : moveTime };
  return {
    moveTimeMs: moveTime,
    setupTimeMs: setupTime,
    bank,
    gameTimeMs: game.reported && gameTime,
    memoryBytes: memory,
    isolate,
    maxTimeouts,
  };
}

export interface Warner {
  onWarning?(message: string): void;
}

/** Says where the entrants are held less tightly than the user may think. */
function warnAboutLimits({ limits, entrants }: Plan, { onWarning }: Warner): void {
  const has = (kind: string) => entrants.some(({ source }) => source.kind === kind);
  if (limits.memoryBytes && !limits.isolate && has("module"))
    onWarning?.("--memory limits modules only together with --isolate");
  if (has("bogdan") && !canConfine()) onWarning?.(UNCONFINED);
}

/** A plan whose entrants are all known to load. Some may have the same label. */
export async function loadPlan(
  game: ChosenGame,
  specs: Spec[],
  given: Given,
  limits: Limits,
  assets: Assets,
  warner: Warner = {},
): Promise<Plan> {
  const csv = readCsvStyle(given);
  const resolver = new Resolver(game, assets, process.cwd());
  const entrants: Entrant[] = [];
  for (const spec of specs) entrants.push(await resolver.entrant(spec));
  const plan = { game: game.plan, seed: game.seed, entrants, limits, csv };
  const facts = await tryEntrants(plan, game, assets);
  for (const [index, entrant] of entrants.entries()) entrant.label = labelOf(specs[index], facts[index]?.name);
  const doubts = specs.flatMap(({ target, options }, index) =>
    doubtsAbout(options, facts[index]?.defaults).map((doubt) => `${target}: ${doubt}`),
  );
  for (const doubt of new Set(doubts)) warner.onWarning?.(doubt);
  warnAboutLimits(plan, warner);
  return plan;
}

/** A plan whose entrants all load, and can be told apart. */
export async function makePlan(...request: Parameters<typeof loadPlan>): Promise<Plan> {
  const plan = await loadPlan(...request);
  refuseTwins(plan.entrants);
  return plan;
}
