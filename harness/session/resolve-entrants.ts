import { extname, join, resolve, win32 } from "node:path";
import { namesOf } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, messageOf, quoted, within } from "../../games/input-error.ts";
import { STRATEGIES } from "../../strategies/index.ts";
import { type Assets, contentHash } from "../base/assets.ts";
import { didYouMean } from "../base/nearest.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Entrant } from "../core/plan.ts";
import { entrantAssets } from "../core/plan.ts";
import { checkStrategy } from "../players/load-strategy.ts";
import { olympiadOf } from "../players/olympiad/solution-player.ts";
import { parseDeclared } from "../players/strategy-options.ts";
import { INPUTS_FOLDER } from "../store/manifest.ts";
import { programHash } from "./program-files.ts";
import { MAX_LABEL, optionsText, type Spec } from "./spec.ts";

type Resolved = Pick<Entrant, "hash" | "source">;

function whyNoSearch({ rules, views, unopened }: OpenGame): string {
  const isOurs = GAMES.includes(unopened);
  if (!rules.moves) return "which does not list its moves";
  return views.hides
    ? `whose view() hides the state${isOurs ? "" : " (if it hides nothing, say hidden: false)"}`
    : "which has no solver under these options";
}

function unknownStrategy(name: string, game: OpenGame): InputError {
  const names = game.strategies.map((strategy) => strategy.name);
  const [elsewhere] = [...STRATEGIES].find(([, strategies]) => strategies.some((known) => known.name === name)) ?? [];
  const choices =
    names.length > 0 ? `; ${game.name} has ${names.join(", ")}` : `; ${game.name} has no built-in strategies`;
  if (["lookahead", "mcts", "optimal", "noisy"].includes(name) && game.boards.isPublic)
    return new InputError(`${name} cannot play ${game.name}, ${whyNoSearch(game)}${choices}`);
  if (elsewhere)
    return new InputError(`${name} is a strategy for ${elsewhere.family?.title ?? elsewhere.name}${choices}`);
  if (/[/.]/.test(name)) {
    return new InputError(`${quoted(name)} is no module (.ts, .js, .mjs, .cjs); enter a program as "cmd:COMMAND"`);
  }
  return new InputError(`unknown strategy ${quoted(name)}${didYouMean(name, names) ?? choices}`);
}

function builtIn({ target, options, text }: Spec, game: OpenGame): Resolved {
  const strategy = game.strategies.find(({ name }) => name === target);
  if (!strategy) throw unknownStrategy(target, game);
  within(text, () => {
    const parsed = parseDeclared(strategy.options ?? {}, options);
    strategy.accept?.(game.views.setup(game.board(1), 0), parsed);
  });
  return { hash: contentHash(`${target} ${strategy.revision}`), source: { kind: "built-in", name: target, options } };
}

/** Finds, bundles or compiles entrants' code, each file once however many entrants share it. */
export class Resolver {
  readonly #built = new Map<string, Promise<Resolved>>();
  readonly #game: OpenGame;
  readonly #assets: Assets;
  readonly #cwd: string;

  constructor(game: OpenGame, assets: Assets, cwd: string) {
    this.#game = game;
    this.#assets = assets;
    this.#cwd = cwd;
  }

  async #build({ kind, target }: Spec): Promise<Resolved> {
    const path = this.#cwd === process.cwd() ? target : resolve(this.#cwd, target);
    if (kind === "module") {
      const { bundle } = await import("./bundle/bundle.ts");
      const { code, hash } = await bundle(path, this.#assets);
      return { hash, source: { kind, code, options: {} } };
    }
    olympiadOf(this.#game, `bogdan:${target}`);
    const { compileEntrant } = await import("../players/olympiad/compile.ts");
    return compileEntrant(path, this.#assets);
  }

  async #frozen({ target, version = "", text }: Spec): Promise<Resolved> {
    const { readIndex, findVersion } = await import("../store/league-index.ts");
    const folder = this.#cwd === process.cwd() ? target : resolve(this.#cwd, target);
    const index = readIndex(folder);
    const { hash, source } = index.versions[findVersion(index, version)];
    if (index.plan.game.name !== this.#game.name && !(index.plan.game.referee && this.#game.reported)) {
      throw new InputError(
        `${text} plays ${index.plan.game.name}, not ${this.#game.name}; choose the game with --game`,
      );
    }
    this.#assets.copyFrom(join(folder, INPUTS_FOLDER), entrantAssets([{ source }]));
    return { hash, source };
  }

  async #resolve(spec: Spec): Promise<Resolved> {
    const { kind, target, options } = spec;
    if (kind === "version") return this.#frozen(spec);
    if (this.#game.reported && kind !== "program") {
      const way = kind === "module" ? `"cmd:node ${target}", if it speaks the referee's protocol` : '"cmd:COMMAND"';
      throw new InputError(
        `${spec.text}: only programs can enter, since the referee starts the bots itself; enter one as ${way}`,
      );
    }
    if (kind === "built-in") return builtIn(spec, this.#game);
    if (kind === "object") {
      try {
        checkStrategy(spec.object, namesOf(this.#game));
      } catch (error) {
        throw new InputError(`${target} cannot start: ${messageOf(error)}`);
      }
      return { hash: "", source: { kind, index: this.#assets.objects.push(spec.object) - 1 } };
    }
    if (kind === "program") {
      return {
        hash: programHash(target, this.#cwd),
        source: { kind, command: target, cwd: this.#cwd, ...(Object.keys(options).length > 0 && { options }) },
      };
    }
    const key = `${kind} ${target}`;
    const building = this.#built.get(key) ?? this.#build(spec);
    this.#built.set(key, building);
    const { hash, source } = await building;
    return { hash, source: source.kind === "module" ? { ...source, options } : source };
  }

  async entrant(spec: Spec): Promise<Entrant> {
    return { label: labelOf(spec), spec: spec.text, ...(await this.#resolve(spec)) };
  }
}

/** The label given, else a module's own name or its file's, else the spec itself. */
export function labelOf({ label, kind, target, text, options }: Spec, ownName?: string): string {
  const usual =
    kind === "module" ? (ownName?.trim() || win32.basename(target, extname(target))) + optionsText(options) : text;
  return label ?? (usual.length > MAX_LABEL ? `${usual.slice(0, 40)}...${usual.slice(43 - MAX_LABEL)}` : usual);
}
