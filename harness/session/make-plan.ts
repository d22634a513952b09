// Turns specs into a plan whose entrants are all known to start.

import { InputError, quoted } from "../../games/input-error.ts";
import { memoryText } from "../base/units.ts";
import { optionsOf } from "../core/contestant.ts";
import { BotFault, type Fault } from "../core/fault.ts";
import type { Entrant, Plan } from "../core/plan.ts";
import type { BotFacts, Player } from "../core/player.ts";
import { labelsOf } from "../core/tournament.ts";
import { using } from "../execution/executor.ts";
import { Pool } from "../execution/pool.ts";
import { playedAt } from "../players/make-player.ts";
import { canConfine, UNCONFINED } from "../players/olympiad/sandbox.ts";
import { RemotePlayer } from "../players/remote-player.ts";
import { doubtsAbout } from "../players/strategy-options.ts";
import { labelOf, Resolver } from "./resolve-entrants.ts";
import { planOf, type Session } from "./session.ts";
import type { Spec } from "./spec.ts";

/** How runtimes and the system say that a program did not get the memory that it asked for. */
const OUT_OF_MEMORY =
  /out of memory|cannot (map|allocate)|failed to map|bad_alloc|MemoryError|stack trace|SIG(ABRT|SEGV|TRAP|ILL)/i;
const LINES_QUOTED = 12;

async function faultOnStarting(player: Player, entrant: Entrant): Promise<Fault | undefined> {
  try {
    await player.prepare(optionsOf(entrant));
    return undefined;
  } catch (error) {
    if (!(error instanceof BotFault)) throw error;
    return player.finish(error.fault);
  }
}

function cannotStart({ spec }: Entrant, { detail, output = "" }: Fault, memoryBytes: number | undefined): InputError {
  if (memoryBytes && OUT_OF_MEMORY.test(detail + output)) {
    return new InputError(`${spec} cannot start within --memory ${memoryText(memoryBytes)} (${detail}); give it more`);
  }
  const said = output.trim().split("\n").slice(-LINES_QUOTED).join("\n");
  return new InputError(`${spec} cannot start: ${detail}${said ? `\n${said}` : ""}`);
}

/** Loads or starts each outside entrant once, so that one that cannot is found before any game. Gives what they say of themselves. */
export async function tryEntrants({ game, assets }: Session, plan: Plan): Promise<(BotFacts | undefined)[]> {
  const isOutside = ({ source }: Entrant) => source.kind === "module" || source.kind === "program";
  // Under a referee program the bots speak its language, not ours.
  if (game.kind === "referee-program" || !plan.entrants.some(isOutside)) return [];
  return using(new Pool(1, assets), async (pool) => {
    const facts: (BotFacts | undefined)[] = [];
    for (const [index, entrant] of plan.entrants.entries()) {
      if (!isOutside(entrant)) continue;
      const player = new RemotePlayer((call) => pool.call(plan, call), index, entrant.source, playedAt(game));
      const fault = await faultOnStarting(player, entrant);
      if (fault) throw cannotStart(entrant, fault, plan.limits.memoryBytes);
      facts[index] = player.facts;
    }
    return facts;
  });
}

/** Says where the entrants are held less tightly than the user may think. */
function warnAboutLimits({ warnings }: Session, { limits, entrants }: Plan): void {
  const has = (kind: Entrant["source"]["kind"]) => entrants.some(({ source }) => source.kind === kind);
  if (limits.memoryBytes && !limits.isolate && has("module"))
    warnings.tell("--memory limits modules only together with --isolate");
  if (has("bogdan") && !canConfine()) warnings.tell(UNCONFINED);
}

/** A plan whose entrants are all known to load. Some may have the same label. */
export async function loadPlan(session: Session, specs: Spec[]): Promise<Plan> {
  const resolver = new Resolver(session);
  const entrants: Entrant[] = [];
  for (const spec of specs) entrants.push(await resolver.entrant(spec));
  const plan = planOf(session, entrants);
  const facts = await tryEntrants(session, plan);
  for (const [index, spec] of specs.entries()) {
    entrants[index].label = labelOf(spec, facts[index]?.name);
    for (const doubt of doubtsAbout(spec.options, facts[index]?.defaults))
      session.warnings.tell(`${spec.target}: ${doubt}`);
  }
  warnAboutLimits(session, plan);
  return plan;
}

function refuseTwins(plan: Plan): Plan {
  const labels = labelsOf(plan);
  const twin = plan.entrants.find(({ label }, i) => labels.indexOf(label) < i);
  if (twin) {
    throw new InputError(`two entrants are called ${quoted(twin.label)}; give one a label, such as other=${twin.spec}`);
  }
  return plan;
}

/** A plan whose entrants all load, and can be told apart. */
export async function makePlan(session: Session, specs: Spec[]): Promise<Plan> {
  return refuseTwins(await loadPlan(session, specs));
}

/** The plan for two who are compared, followed by any opponents. Either of the two may be among those as well. */
export async function comparisonPlan(session: Session, specs: Spec[]): Promise<Plan> {
  const plan = await loadPlan(session, specs);
  const [first, second, ...opponents] = plan.entrants;
  for (const opponent of opponents)
    if ([first.label, second.label].includes(opponent.label)) opponent.label += " (opponent)";
  // With nobody else named, two who are compared at a table are measured against copies of the second.
  if (session.game.seating.kind === "table" && opponents.length === 0) {
    plan.entrants.push({ ...second, label: `${second.label} (the others)` });
  }
  return refuseTwins(plan);
}
