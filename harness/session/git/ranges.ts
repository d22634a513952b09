// Turns `git:A..B:SPEC` into one spec for A, and one for each later commit that changes the bot.

import { dirname, join } from "node:path";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { contentHash } from "../../base/assets.ts";
import { readBytes } from "../../base/read-file.ts";
import type { Entrant } from "../../core/plan.ts";
import { keyLine } from "../../players/cannot-start.ts";
import { dataOfSource, filesOfProgram, isFile } from "../../players/program-files.ts";
import { bundle } from "../bundle/bundle.ts";
import { Resolver } from "../resolve-entrants.ts";
import type { Session } from "../session.ts";
import { atRevision, MAX_ENTRANTS, type Spec } from "../spec.ts";
import { shortHash } from "./repository.ts";
import { openRevision, repositoryOf } from "./revision.ts";

/** A change to one of these may change a module's packages or how it compiles. */
const SETTINGS = /(^|\/)(package[\w.-]*\.json|tsconfig[\w.]*\.json|[\w-]+\.lockb?|pnpm-lock\.yaml)$/;

interface Version {
  /** This is the same for the same code and data. */
  identity: string;
  /** The paths of its files from the root of the repository. */
  files: string[];
}

async function filesOf({ source }: Entrant, target: string, cwd: string, { assets }: Session): Promise<string[]> {
  if (source.kind === "module") {
    const { sources, code } = await bundle(target, assets, { cwd });
    return [...sources, ...code.data].map((path) => join(code.home, path));
  }
  if (source.kind !== "program") return [target];
  if (!source.built) return filesOfProgram(source.command, cwd).map(({ path }) => path);
  const included = Object.keys(source.built.files).map((path) => join(dirname(target), path));
  return [target, ...included, ...dataOfSource(target, cwd).map(({ path }) => path)].filter(isFile);
}

async function versionAt(spec: Spec, revision: string, session: Session): Promise<Version> {
  const entrant = await new Resolver(session).entrant(spec);
  const { tree, cwd, spec: plain } = await openRevision(spec, revision, session, session.cwd);
  const paths = (await filesOf(entrant, plain.target, cwd, session)).filter((path) => path.startsWith(`${tree}/`));
  return {
    identity: contentHash(entrant.hash, ...paths.sort().map((path) => readBytes(path))),
    files: paths.map((path) => path.slice(tree.length + 1)),
  };
}

async function expand(range: Spec, from: string, to: string, session: Session): Promise<Spec[]> {
  const commits = repositoryOf(range, session.cwd).commitsAfter(from, to);
  const specAt = (revision: string, name: string) => ({
    ...atRevision(range, revision),
    label: range.label && `${range.label}@${name}`,
  });
  const specs = [specAt(from, from)];
  let last = await versionAt(specs[0], from, session);
  let hasFailed = false;
  for (const { hash, changed } of commits) {
    // Only a build itself knows what it reads, and a broken commit may be repaired in a new file.
    const mayDiffer =
      session.build || hasFailed || changed.some((path) => last.files.includes(path) || SETTINGS.test(path));
    if (!mayDiffer) continue;
    const spec = specAt(hash, shortHash(hash));
    try {
      const version = await versionAt(spec, hash, session);
      if (version.identity !== last.identity) specs.push(spec);
      last = version;
      hasFailed = false;
    } catch (error) {
      if (!isInputError(error)) throw error;
      session.warnings.tell(`skipped ${shortHash(hash)}, which does not build: ${keyLine(error.message)}`);
      hasFailed = true;
    }
    if (specs.length > MAX_ENTRANTS)
      throw new InputError(`${range.text} has more than ${MAX_ENTRANTS} versions; shorten it`);
  }
  return specs;
}

/** As in git, an end that is left out is HEAD. */
export async function expandRange(spec: Spec, session: Session): Promise<Spec[]> {
  const [, from, to] = /^(.*?)\.\.(?!\.)(.*)$/s.exec(spec.revision ?? "") ?? [];
  if (from === undefined) return [spec];
  if (from.endsWith(".")) throw new InputError(`${spec.text}: write a range with two dots, as in v1..HEAD`);
  return expand(spec, from || "HEAD", to || "HEAD", session);
}
