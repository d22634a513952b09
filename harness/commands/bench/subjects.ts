import { existsSync } from "node:fs";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { isOwnStrategy } from "../../../strategies/index.ts";
import type { AnyBuiltIn } from "../../../strategies/strategy.ts";
import { shipped } from "../../base/shipped.ts";
import type { RulesGame } from "../../core/open-game.ts";
import type { Entrant } from "../../core/plan.ts";
import { parseDeclared } from "../../players/strategy-options.ts";
import { bundle } from "../../session/bundle/bundle.ts";
import { makePlan } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { BoardSet } from "../../session/requests/bench.ts";
import type { RulesSession } from "../../session/session.ts";
import { parseSpecs, type Spec } from "../../session/spec.ts";

/** The subjects are limited, since each of them holds a thread while a sample is taken. */
const MAX_SUBJECTS = 64;
const SOLVER = "solver";

/** What gets timed: an entrant, or the game's solver, whose source is then the game's own module. */
export interface Subject extends Entrant {
  isSolver?: boolean;
}

function solverFile({ game, gamePlan }: RulesSession): string | undefined {
  const file = shipped(`games/${game.name}/game.js`);
  return game.hasSolver && !gamePlan.file && existsSync(file) ? file : undefined;
}

function isUsualSubject(strategy: AnyBuiltIn, game: RulesGame): boolean {
  const { name } = strategy;
  // A general search may take for ever on boards that were not made for it.
  if (!isOwnStrategy(game.definition, name) && !game.entrants.includes(name) && name !== "random") return false;
  try {
    strategy.accept?.(game.views.setup(game.board(1), 0), parseDeclared(strategy.options ?? {}, {}));
    return true;
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}

/** Every built-in that can play the game, and its solver. */
function usualSubjects(session: RulesSession): Spec[] {
  const { game } = session;
  const names = game.strategies.filter((strategy) => isUsualSubject(strategy, game)).map(({ name }) => name);
  return parseSpecs(solverFile(session) ? [...names, SOLVER] : names);
}

/** A built-in is bundled like any module, so that a baseline can keep its code and both sides run in the same form. */
async function asModule(entrant: Entrant, { game: { definition }, assets }: RulesSession): Promise<Subject> {
  const { source } = entrant;
  if (source.kind !== "built-in" || !isOwnStrategy(definition, source.name)) return entrant;
  const { code } = await bundle(
    shipped(`strategies/${definition.family?.name ?? definition.name}/${source.name}.js`),
    assets,
  );
  return { ...entrant, source: { kind: "module", code, options: source.options } };
}

export async function chooseSubjects({ session, boards }: BoardSet, named: Spec[]): Promise<Subject[]> {
  const specs = named.length > 0 ? named : usualSubjects(session);
  if (session.gamePlan.isObject || specs.some(({ kind }) => kind === "object")) {
    throw new InputError("bench times code in fresh threads, so it needs files, not objects");
  }
  if (specs.length === 0) throw new InputError("name the entrants: this game has no built-in strategies");
  if (specs.length > MAX_SUBJECTS)
    throw new InputError(`there are ${specs.length} entrants, and bench takes at most ${MAX_SUBJECTS}`);

  const file = solverFile(session);
  const solver = file === undefined ? undefined : specs.find(({ text }) => text === SOLVER);
  const plan = await makePlan(
    session,
    specs.filter((spec) => spec !== solver),
  );
  await prepareFor(session, plan, boards);
  const subjects = await Promise.all(plan.entrants.map((entrant) => asModule(entrant, session)));
  if (solver && file) {
    const { code, hash } = await bundle(file, session.assets);
    subjects.push({
      label: solver.label ?? SOLVER,
      spec: SOLVER,
      hash,
      source: { kind: "module", code, options: {} },
      isSolver: true,
    });
  }
  return subjects;
}
