// Turns specs into a plan whose entrants are all known to start.

import { InputError, isInputError, quoted } from "../../games/input-error.ts";
import { inLanes } from "../base/in-lanes.ts";
import type { Entrant, NotStarted, Plan } from "../core/plan.ts";
import { labelsOf } from "../core/tournament.ts";
import { CannotStart } from "../players/cannot-start.ts";
import { canConfine, UNCONFINED } from "../players/sandbox.ts";
import { doubtsAbout } from "../players/strategy-options.ts";
import { labelOf, Resolver } from "./resolve-entrants.ts";
import { planOf, type Session } from "./session.ts";
import type { Spec } from "./spec.ts";
import { refuseFailures, tryEach } from "./try-entrants.ts";

const hasSubmissions = (specs: Spec[]) => specs.some(({ isSubmission }) => isSubmission);

export const keepsGoing = ({ keepGoing }: Session, specs: Spec[]) => keepGoing ?? hasSubmissions(specs);

/** Warns where a limit or the sandbox will not hold as the user may expect. */
function warnAboutLimits({ warnings }: Session, { limits, entrants }: Plan): void {
  const sources = entrants.map(({ source }) => source);
  const hasUnconfinedModule = sources.some((source) => source.kind === "module" && !source.isConfined);
  if (limits.memoryBytes && !limits.isolate && hasUnconfinedModule) {
    warnings.tell("--memory limits modules only together with --isolate");
  }
  if (sources.some(({ kind }) => kind === "bogdan") && !canConfine()) warnings.tell(UNCONFINED);
}

type Loaded = Entrant | InputError;

const isEntrant = (loaded: Loaded): loaded is Entrant => !isInputError(loaded);

async function buildOne(resolver: Resolver, spec: Spec): Promise<Loaded> {
  try {
    return await resolver.entrant(spec);
  } catch (error) {
    if (!isInputError(error)) throw error;
    if (!spec.isSubmission || error instanceof CannotStart || error.kind === "build-failed") return error;
    // A file that is too large or unreadable must not stop a whole class either.
    return new CannotStart(spec.target, "cannot start", error.message);
  }
}

/** Builds and starts all the specs. Gives each one's entrant, or else the error that says why there is none. */
export async function loadEach(session: Session, specs: Spec[]): Promise<Loaded[]> {
  const resolver = new Resolver(session, { confines: session.sandbox ?? hasSubmissions(specs) });
  const built = await inLanes(specs, session.workers, (spec) => buildOne(resolver, spec));
  const plan = planOf(session, built.filter(isEntrant));
  const tried = await tryEach(session, plan);
  warnAboutLimits(session, plan);
  return built.map((loaded, index) => {
    if (!isEntrant(loaded)) return loaded;
    const facts = tried[plan.entrants.indexOf(loaded)];
    if (facts instanceof CannotStart) return facts;
    const spec = specs[index];
    for (const doubt of doubtsAbout(spec.options, facts?.defaults)) session.warnings.tell(`${spec.target}: ${doubt}`);
    return { ...loaded, label: labelOf(spec, facts?.name) };
  });
}

export interface Starters {
  /** Some of its entrants may have the same label. */
  plan: Plan;
  /** The specs of those entrants. */
  specs: Spec[];
  notStarted: NotStarted[];
}

/** The first `needed` specs must start. So must the others, unless the session keeps going. */
export async function loadStarters(session: Session, specs: Spec[], needed = 0): Promise<Starters> {
  const outcomes = await loadEach(session, specs);
  const failures = outcomes.filter(isInputError);
  const isFatal = (outcome: Loaded, index: number) =>
    isInputError(outcome) && (index < needed || !(outcome instanceof CannotStart));
  if (outcomes.some(isFatal) || failures.length === specs.length) refuseFailures(failures);
  if (!keepsGoing(session, specs)) refuseFailures(failures, " (--keep-going plays on without them)");
  return {
    plan: planOf(session, outcomes.filter(isEntrant)),
    specs: specs.filter((_, index) => !isInputError(outcomes[index])),
    notStarted: outcomes.flatMap((outcome, index) =>
      outcome instanceof CannotStart ? { strategy: labelOf(specs[index]), detail: outcome.detail } : [],
    ),
  };
}

/** Makes a plan whose entrants are all known to start. Some may have the same label. */
export async function loadPlan(session: Session, specs: Spec[]): Promise<Plan> {
  return (await loadStarters(session, specs, specs.length)).plan;
}

export function refuseTwins(plan: Plan): Plan {
  const labels = labelsOf(plan);
  const twin = plan.entrants.find(({ label }, i) => labels.indexOf(label) < i);
  if (twin) {
    throw new InputError(`two entrants are called ${quoted(twin.label)}; give one a label, such as other=${twin.spec}`);
  }
  return plan;
}

/** Makes a plan whose entrants all start and have different labels. */
export async function makePlan(session: Session, specs: Spec[]): Promise<Plan> {
  return refuseTwins(await loadPlan(session, specs));
}

/**
 * Completes the plan of a comparison, whose first two entrants are compared and whose others are their opponents.
 * Either of the two may be an opponent as well.
 */
export function comparisonPlan(session: Session, plan: Plan): Plan {
  const [first, second, ...opponents] = plan.entrants;
  for (const opponent of opponents)
    if ([first.label, second.label].includes(opponent.label)) opponent.label += " (opponent)";
  // With nobody else named, two who are compared at a table are measured against copies of the second.
  if (session.game.seating.kind === "table" && opponents.length === 0) {
    plan.entrants.push({ ...second, label: `${second.label} (the others)` });
  }
  return refuseTwins(plan);
}
