import { join } from "node:path";
import { namesOf } from "../../games/game.ts";
import { codeUrl } from "../base/code.ts";
import { HarnessError } from "../base/errors.ts";
import { shipped } from "../base/shipped.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Player } from "../core/player.ts";
import { loadStrategy } from "./load-strategy.ts";
import { ModulePlayer } from "./module-player.ts";
import { olympiadOf, SolutionPlayer } from "./olympiad/solution-player.ts";
import { type Dialect, type Post, ProgramPlayer } from "./program-player.ts";
import { parseDeclared } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";

const ISOLATED_MODULE = shipped("harness/players/isolated-module.js");

const JSON_DIALECT: Dialect = {
  greetingText: () => "",
  setupText: (setup) => JSON.stringify(setup),
  viewText: (view) => JSON.stringify(view),
  reply: (line) => (JSON.parse(line) as { reply: unknown }).reply,
};

export function makePlayer(plan: Plan, game: OpenGame, assets: string, post: Post): Player {
  const { label, source } = plan.entrants[post.entrant];
  const { memoryBytes, isolate } = plan.limits;
  switch (source.kind) {
    case "built-in": {
      const strategy = game.strategies.find(({ name }) => name === source.name);
      if (!strategy) throw new HarnessError(`this version has no strategy called ${source.name}`);
      return new StrategyPlayer(strategy, parseDeclared(strategy.options ?? {}, source.options));
    }
    case "module": {
      const games = namesOf(game);
      const loading = (): Parameters<typeof loadStrategy> => [codeUrl(source.code, assets), source.options, games];
      if (!isolate) return new ModulePlayer(post.entrant, post.heartbeat, () => loadStrategy(...loading()));
      const args = [process.execPath, ISOLATED_MODULE, JSON.stringify(loading())];
      const launch = { script: 'exec "$@"', args, cwd: process.cwd(), privatePipes: true, memoryBytes, label };
      return new ProgramPlayer(post, launch, game.name, JSON_DIALECT);
    }
    case "program": {
      const launch = { script: source.command, args: [], cwd: source.cwd, privatePipes: false, memoryBytes, label };
      return new ProgramPlayer(post, launch, game.name, { ...game.notation, reply: (line) => line });
    }
    case "bogdan":
      return new SolutionPlayer(post, join(assets, source.asset), label, plan.limits, olympiadOf(game, label));
  }
}
