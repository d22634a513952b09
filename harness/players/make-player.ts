import { join } from "node:path";
import { type Game, namesOf } from "../../games/game.ts";
import { type Code, codeUrl, rootOf, unpack } from "../base/code.ts";
import { HarnessError } from "../base/errors.ts";
import { dataLimitFor, unusedReserveOf } from "../base/node-reserve.ts";
import { PACKAGE_FILE, shipped } from "../base/shipped.ts";
import type { RulesGame } from "../core/open-game.ts";
import { type Entrant, isConfined, type Plan, startUpMs } from "../core/plan.ts";
import type { Player } from "../core/player.ts";
import { entrantOfPlayer, Players } from "../core/players.ts";
import type { Spelling } from "./dialects.ts";
import { JSON_DIALECT, TextDialect } from "./dialects.ts";
import { loadStrategy } from "./load-strategy.ts";
import { ModulePlayer } from "./module-player.ts";
import { SolutionPlayer } from "./olympiad/solution-player.ts";
import { programCommand } from "./program-command.ts";
import { type Host, ProgramPlayer } from "./program-player.ts";
import { CONFINED_MEMORY, confined } from "./sandbox.ts";
import { parseDeclared } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";
import { type ThinkingHost, ThinkingPlayer } from "./thinking-player.ts";

const ISOLATED_MODULE = shipped("bundles/isolated-module.cjs");

/** As much of a game as its players need. */
export interface PlayedAt extends Pick<Game, "name" | "family">, Pick<RulesGame, "strategies"> {
  notation: Spelling;
}

export function playedAt({ name, definition, strategies, notation }: RulesGame): PlayedAt {
  return { name, family: definition.family, strategies, notation };
}

export function builtInPlayer(plan: Plan, label: string, name: string, game: PlayedAt, host: ThinkingHost): Player {
  const strategy = game.strategies.find((known) => known.name === name);
  if (!strategy) throw new HarnessError(`this version has no strategy called ${name}`);
  if (strategy.startWith) return new ThinkingPlayer(strategy, host, label, JSON.stringify([plan.game, label, name]));
  return new StrategyPlayer(strategy, (given) => parseDeclared(strategy.options ?? {}, given), strategy.needsState);
}

/** An instance of a module can never be unloaded, so after this many a thread runs further copies as processes. */
const MAX_INSTANCES = 2000;

export const isUsersCode = ({ source }: Pick<Entrant, "source">) =>
  source.kind === "module" || source.kind === "program";

function confinedModule({ asset, carried }: Code, assets: string): string {
  const data = carried ? [rootOf(unpack(carried, assets))] : [];
  const shown = [process.execPath, ISOLATED_MODULE, PACKAGE_FILE, join(assets, asset), ...data];
  return confined('exec "$@"', { shown, tools: [process.execPath] });
}

/** The players of a worker thread. Those of one module share an instance of it, unless they must be apart. */
export function makePlayers(
  plan: Plan,
  game: PlayedAt,
  thread: Omit<Host, "playerId" | "startUpMs"> & ThinkingHost & { assets: string },
): Players {
  const urls: string[] = [];
  let instances = 0;
  function make(playerId: number, isApart: boolean): Player {
    const entrant = entrantOfPlayer(playerId);
    const { label, source } = plan.entrants[entrant];
    const host = { ...thread, playerId, startUpMs: startUpMs(plan.limits) };
    const memoryBytes = plan.limits.memoryBytes ?? (isConfined({ source }) ? CONFINED_MEMORY : undefined);
    switch (source.kind) {
      case "built-in":
        return builtInPlayer(plan, label, source.name, game, thread);
      case "module": {
        urls[entrant] ??= codeUrl(source.code, thread.assets);
        const url = isApart ? codeUrl(source.code, thread.assets) : urls[entrant];
        const loading: Parameters<typeof loadStrategy> = [url, namesOf(game)];
        if (!plan.limits.isolate && !source.isConfined && ++instances <= MAX_INSTANCES)
          return new ModulePlayer(host, label, () => loadStrategy(...loading));
        const args = [process.execPath, ISOLATED_MODULE, JSON.stringify(loading)];
        const script = source.isConfined ? confinedModule(source.code, thread.assets) : 'exec "$@"';
        const dataBytes = memoryBytes && memoryBytes + unusedReserveOf(process.execPath);
        const launch = { script, args, cwd: process.cwd(), privatePipes: true, dataBytes, label };
        return new ProgramPlayer(host, launch, JSON_DIALECT);
      }
      case "program": {
        const { cwd, commandWith } = programCommand(source, thread.assets);
        const dataBytes = dataLimitFor(source.command, memoryBytes);
        const launch = { script: source.command, args: [], cwd, privatePipes: false, dataBytes, label };
        return new ProgramPlayer(host, launch, new TextDialect(game.name, game.notation), commandWith);
      }
      case "bogdan":
        return new SolutionPlayer(host, join(thread.assets, source.asset), label, plan.limits);
      case "object":
        throw new HarnessError(`${label} is an object, and cannot play in another thread`);
    }
  }
  return new Players({
    make,
    needsCopies: (entrant) => isUsersCode(plan.entrants[entrant]),
    keepsVariables: (entrant) => plan.entrants[entrant].source.kind === "module",
  });
}
