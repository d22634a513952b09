import { realpathSync } from "node:fs";
import { extname, join, resolve, win32 } from "node:path";
import { namesOf } from "../../games/game.ts";
import { InputError, messageOf } from "../../games/input-error.ts";
import type { Code } from "../base/code.ts";
import { readBytes } from "../base/read-file.ts";
import type { RulesGame } from "../core/open-game.ts";
import { type Entrant, entrantAssets } from "../core/plan.ts";
import { CannotStart } from "../players/cannot-start.ts";
import { checkStrategy } from "../players/load-strategy.ts";
import { refuseOtherGames } from "../players/olympiad/task.ts";
import { filesNamedBy, importsHash, isFile, isUsersFile, programHash } from "../players/program-files.ts";
import { requireSandbox } from "../players/sandbox.ts";
import { isNodeScript, languageOf, NODE_SCRIPT } from "../players/source/languages.ts";
import { INPUTS_FOLDER } from "../store/file-names.ts";
import { portablePath } from "./bundle/paths.ts";
import { freeze, freezeProgram } from "./freeze.ts";
import { resolveBuiltIn } from "./resolve-built-in.ts";
import type { Session } from "./session.ts";
import { hasUsersCode, MAX_LABEL, optionsText, type Spec } from "./spec.ts";

type Resolved = Pick<Entrant, "hash" | "source" | "importsHash" | "git">;

const isProgramInJavaScript = (path: string) => isFile(path) && isNodeScript(path, readBytes(path).toString());

/** Finds, bundles or compiles entrants' code, each file once however many entrants share it. */
export class Resolver {
  private readonly built = new Map<string, Promise<Resolved>>();
  private readonly session: Session;
  private readonly cwd: string;
  private readonly confines: boolean;

  /** Relative paths begin at `cwd`. */
  constructor(session: Session, { cwd = session.cwd, confines = session.sandbox ?? false } = {}) {
    this.session = session;
    this.cwd = cwd;
    this.confines = confines;
    if (confines) requireSandbox();
  }

  async entrant(spec: Spec): Promise<Entrant> {
    return { label: labelOf(spec), spec: spec.text, isSubmission: spec.isSubmission, ...(await this.resolve(spec)) };
  }

  private async resolve(spec: Spec): Promise<Resolved> {
    const { game } = this.session;
    const { kind, target } = spec;
    if (spec.revision !== undefined) return this.fromGit(spec, spec.revision);
    if (kind === "version") return this.frozenVersion(spec);
    if (hasUsersCode([spec])) await this.session.build?.in(this.cwd);
    if (kind === "program") return this.program(spec);
    if (kind === "source" || kind === "bogdan") return this.fromFile(spec);
    if (game.kind === "referee-program") {
      const way =
        kind === "module"
          ? `"cmd:node ${target}", if it speaks the referee's protocol`
          : `"cmd:${isFile(target) ? target : "COMMAND"}"`;
      throw new InputError(
        `${spec.text}: only programs can enter, since the referee starts the bots itself; enter one as ${way}`,
      );
    }
    if (kind === "built-in") return resolveBuiltIn(spec, game);
    if (kind === "object") return this.object(spec, game);
    return this.fromFile(spec);
  }

  private async fromGit(spec: Spec, name: string): Promise<Resolved> {
    const { withoutTreePaths, openRevision, refuseOthersPackages } = await import("./git/revision.ts");
    const revision = await openRevision(spec, name, this.session, this.cwd);
    const inTree = new Resolver(this.session, { cwd: revision.cwd, confines: this.confines });
    const resolved = await inTree.resolve(revision.spec).catch((error: unknown) => {
      throw error instanceof CannotStart ? withoutTreePaths(error, spec, revision) : error;
    });
    const { source } = resolved;
    if (source.kind === "module") await refuseOthersPackages(spec, revision, this.session.assets);
    if (source.kind === "module" && source.code.cwd) source.code.cwd.isInTree = true;
    // The command that plays a referee's game again must outlast the tree.
    const mustLast = this.session.gamePlan.referee && source.kind === "program" && source.built;
    return { ...resolved, source: mustLast ? freeze(source, [], this.session.assets) : source, git: revision.commit };
  }

  private async fromFile(spec: Spec): Promise<Resolved> {
    const { kind, target, options } = spec;
    const key = `${kind} ${target} ${spec.isSubmission}`;
    const building = this.built.get(key) ?? this.build(spec);
    this.built.set(key, building);
    const { hash, source } = await building;
    if (source.kind === "module")
      return { hash, source: { ...source, code: this.withFilesIn(options, source.code), options } };
    if (source.kind === "program") return { hash, source: { ...source, options } };
    if (Object.keys(options).length > 0)
      throw new InputError(`${target} uses the BOGDAN library, and so takes no options`);
    return { hash, source };
  }

  /** An option may name a file for the module to read, which then belongs to its data. */
  private withFilesIn(options: Record<string, string>, code: Code): Code {
    const files = code.cwd
      ? Object.values(options)
          .map((value) => resolve(this.cwd, value))
          .filter(isFile)
      : [];
    return {
      ...code,
      data: [...new Set([...code.data, ...files.map((file) => portablePath(code.home, realpathSync(file)))])],
    };
  }

  /** A path stays as the user wrote it where it can, since messages quote it. */
  private pathOf({ target }: Spec): string {
    return this.cwd === process.cwd() ? target : resolve(this.cwd, target);
  }

  private program({ target, options }: Spec): Resolved {
    const hasOptions = Object.keys(options).length > 0;
    const source = {
      kind: "program",
      command: target,
      cwd: this.cwd,
      options: hasOptions ? options : undefined,
    } as const;
    const hashes = { hash: programHash(target, this.cwd), importsHash: importsHash(target, this.cwd) };
    if (!this.confines) return { ...hashes, source };
    // Code could name any of the user's files, so a confined program has only those that its command names.
    const named = filesNamedBy(target, this.cwd).filter(
      ({ path, kind }) => kind !== "folder" && isUsersFile(path, this.cwd),
    );
    const frozen = freezeProgram(
      source,
      named.map(({ path }) => path),
      this.session.assets,
    );
    return { ...hashes, source: { ...source, ...frozen, isConfined: true } };
  }

  private object({ object, target, options }: Spec, game: RulesGame): Resolved {
    try {
      checkStrategy(object, namesOf(game.definition));
    } catch (error) {
      throw new InputError(`${target} cannot start: ${messageOf(error)}`);
    }
    const { objects } = this.session.assets;
    objects.push(object);
    return { hash: "", source: { kind: "object", index: objects.length - 1, options } };
  }

  private async build(spec: Spec): Promise<Resolved> {
    const { assets, game } = this.session;
    const path = this.pathOf(spec);
    if (spec.kind === "module" && !isProgramInJavaScript(path)) return this.module(spec);
    const { compileEntrant, usesLibrary } = await import("../players/olympiad/compile.ts");
    const language = spec.kind === "module" ? NODE_SCRIPT : languageOf(path);
    if (spec.kind === "bogdan" || !language || usesLibrary(path)) {
      refuseOtherGames(game, spec.text);
      return compileEntrant(path, assets);
    }
    const { readSourceFile } = await import("../players/source/source-file.ts");
    const { buildSource } = await import("../players/source/build.ts");
    const file = readSourceFile(path, language, { alone: spec.isSubmission === true });
    const { hash, command, files } = await buildSource(file, assets, this.confines);
    const built = {
      files,
      entry: file.entry,
      original: this.confines || spec.isSubmission ? undefined : resolve(path),
    };
    return { hash, source: { kind: "program", command, cwd: this.cwd, built, isConfined: this.confines || undefined } };
  }

  private async module(spec: Spec): Promise<Resolved> {
    const { bundle } = await import("./bundle/bundle.ts");
    const { code, hash } = await bundle(this.pathOf(spec), this.session.assets, {
      alone: spec.isSubmission,
      cwd: this.cwd,
    });
    if (!this.confines) return { hash, source: { kind: "module", code, options: {} } };
    return {
      hash,
      source: { kind: "module", code: { ...code, data: [], cwd: undefined }, options: {}, isConfined: true },
    };
  }

  private async frozenVersion(spec: Spec): Promise<Resolved> {
    const { readIndex, findVersion } = await import("../store/league-index.ts");
    const { gamePlan, assets } = this.session;
    const folder = this.pathOf(spec);
    const index = readIndex(folder);
    const { hash, source } = index.versions[findVersion(index, spec.version ?? "")];
    const played = index.plan.game;
    // A referee program goes by its command, which may well be spelled in another way.
    if (played.name !== gamePlan.name && !(played.referee && gamePlan.referee)) {
      throw new InputError(`${spec.text} plays ${played.name}, not ${gamePlan.name}; choose the game with --game`);
    }
    assets.copyFrom(join(folder, INPUTS_FOLDER), entrantAssets([{ source }]));
    const needsConfining = this.confines && (source.kind === "module" || source.kind === "program");
    return { hash, source: needsConfining ? { ...source, isConfined: true } : source };
  }
}

/**
 * Returns the label that the user gave. Without one, a module goes by its own name or its file's, a source by its
 * file's, and any other entrant by its spec.
 */
export function labelOf({ label, kind, target, text, options, revision }: Spec, ownName?: string): string {
  const name = (kind === "module" && ownName?.trim()) || win32.basename(target, extname(target));
  const version = revision === undefined ? "" : `@${revision.replace(/^([0-9a-f]{7})[0-9a-f]{33,}$/, "$1")}`;
  const usual = kind === "module" || kind === "source" ? name + optionsText(options) + version : text;
  return label ?? shortened(usual);
}

/** Cuts the middle out of a label that is too long, since options at its end may be all that tells it from another. */
function shortened(label: string): string {
  if (label.length <= MAX_LABEL) return label;
  const start = `${label.slice(0, 40)}...`;
  return start + label.slice(start.length - MAX_LABEL);
}
