import { existsSync } from "node:fs";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { isOwnStrategy } from "../../../strategies/index.ts";
import type { Assets } from "../../base/assets.ts";
import type { Given } from "../../base/settings.ts";
import { shipped } from "../../base/shipped.ts";
import type { Entrant } from "../../core/plan.ts";
import { parseDeclared } from "../../players/strategy-options.ts";
import { bundle } from "../../session/bundle/bundle.ts";
import type { ChosenGame } from "../../session/choose-game.ts";
import { makePlan, parseSpecs, readLimits, type Warner } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { BoardSet } from "./subject-games.ts";

/** Each subject holds a thread during a sample. */
const MAX_SUBJECTS = 32;
const SOLVER = "solver";

/** What gets timed: an entrant, or the game's solver, whose source is then the game's own module. */
export interface Subject extends Entrant {
  isSolver?: boolean;
}

const ours = (path: string) => shipped(`${path}.js`);
const solverFile = (game: ChosenGame) => {
  const file = ours(`games/${game.name}/game`);
  return game.solve && !game.plan.file && existsSync(file) ? file : undefined;
};

/** Every built-in that can play the game, and its solver. */
function usualSubjects(game: ChosenGame): string[] {
  const able = game.strategies.filter((strategy) => {
    // A general search may take for ever on boards that were not made for it.
    if (
      !isOwnStrategy(game.unopened, strategy.name) &&
      !game.entrants.includes(strategy.name) &&
      strategy.name !== "random"
    )
      return false;
    try {
      strategy.accept?.(game.views.setup(game.board(1), 0), parseDeclared(strategy.options ?? {}, {}));
      return true;
    } catch (error) {
      if (isInputError(error)) return false;
      throw error;
    }
  });
  return [...able.map(({ name }) => name), ...(solverFile(game) ? [SOLVER] : [])];
}

/** A built-in is bundled like any module, so that a baseline can keep its code and both sides run in the same form. */
async function asModule(entrant: Entrant, game: ChosenGame, assets: Assets): Promise<Subject> {
  const { source } = entrant;
  if (source.kind !== "built-in" || !isOwnStrategy(game.unopened, source.name)) return entrant;
  const { code } = await bundle(ours(`strategies/${game.family?.name ?? game.name}/${source.name}`), assets);
  return { ...entrant, source: { kind: "module", code, options: source.options } };
}

export async function chooseSubjects(
  { game, boards }: BoardSet,
  entrants: unknown,
  given: Given,
  assets: Assets,
  warner: Warner,
): Promise<Subject[]> {
  const named = parseSpecs(entrants);
  const specs = named.length > 0 ? named : parseSpecs(usualSubjects(game));
  if (game.plan.isObject || specs.some(({ kind }) => kind === "object")) {
    throw new InputError("bench times code in fresh threads, so it needs files, not objects");
  }
  if (specs.length === 0) throw new InputError("name the entrants: this game has no built-in strategies");
  if (specs.length > MAX_SUBJECTS)
    throw new InputError(`there are ${specs.length} entrants, and bench takes at most ${MAX_SUBJECTS}`);
  const file = solverFile(game);
  const solver = file === undefined ? undefined : specs.find(({ text }) => text === SOLVER);
  const plan = await makePlan(
    game,
    specs.filter((spec) => spec !== solver),
    given,
    readLimits(given, game, 1),
    assets,
    warner,
  );
  await prepareFor(game, plan, boards, assets, warner);
  const subjects = await Promise.all(plan.entrants.map((entrant) => asModule(entrant, game, assets)));
  if (!solver || !file) return subjects;
  const { code, hash } = await bundle(file, assets);
  return [
    ...subjects,
    {
      label: solver.label ?? SOLVER,
      spec: SOLVER,
      hash,
      source: { kind: "module", code, options: {} },
      isSolver: true,
    },
  ];
}
