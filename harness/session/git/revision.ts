// Lays out an entrant as it was at a revision, in a tree of its own that lasts until the command is over.

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import type { Assets } from "../../base/assets.ts";
import { CannotStart } from "../../players/cannot-start.ts";
import { bundle } from "../bundle/bundle.ts";
import { OncePerCommand } from "../once-per-command.ts";
import type { Session } from "../session.ts";
import type { Spec } from "../spec.ts";
import { lendPackages } from "./installed-packages.ts";
import { type Commit, nearestFolder, Repository } from "./repository.ts";

/** A command keeps the commits that it began with, even if a branch moves meanwhile. */
const commits = new OncePerCommand<Commit>();

export interface Revision {
  commit: Commit;
  /** The temporary folder that holds the commit's files. */
  tree: string;
  /** The same entrant as a spec without `git:`, which names its file in the tree. */
  spec: Spec;
  /** The folder in the tree that stands for the user's working folder. */
  cwd: string;
  /** Whether the tree has been lent the user's installed packages. */
  hasPackages: boolean;
}

const pathOf = ({ kind, target }: Spec, cwd: string) => (kind === "program" ? cwd : resolve(cwd, target));

export const repositoryOf = (spec: Spec, cwd: string) => new Repository(pathOf(spec, cwd));

/** A path from the root of the repository, or undefined for one outside it. */
function pathIn({ root }: Repository, path: string): string | undefined {
  const folder = nearestFolder(path);
  const inside = relative(root, join(realpathSync(folder), relative(folder, path))) || ".";
  return /^\.\.(\/|$)/.test(inside) ? undefined : inside;
}

function commitOf(repository: Repository, revision: string, assets: Assets): Commit {
  return commits.get(assets, `${repository.root} ${revision}`, () => repository.commitNamed(revision));
}

export async function openRevision(
  spec: Spec,
  revision: string,
  { assets, build }: Session,
  userCwd: string,
): Promise<Revision> {
  if (revision.includes("..")) {
    throw new InputError(
      `${spec.text} is a range, which only run, compare, league add and bench take; name one revision`,
    );
  }
  const repository = repositoryOf(spec, userCwd);
  const commit = commitOf(repository, revision, assets);
  const tree = join(realpathSync(assets.writableFolder), `tree-${commit.hash}`);
  if (!existsSync(tree)) repository.checkOut(commit, tree);

  const ownFolder = pathIn(repository, userCwd) ?? ".";
  const ownPath = pathIn(repository, pathOf(spec, userCwd)) ?? ".";
  const cwd = join(tree, ownFolder);
  mkdirSync(cwd, { recursive: true });
  const hasPackages = lendPackages(repository.root, tree, spec.kind === "program" ? ownFolder : dirname(ownPath));
  await build?.in(cwd);
  const plain = { ...spec, revision: undefined };
  if (spec.kind === "program") return { commit, tree, cwd, hasPackages, spec: plain };
  if (!existsSync(join(tree, ownPath))) {
    throw new InputError(
      `${ownPath} did not exist at ${revision}. Name a later revision, or its old path as in git:${revision}:./old-name.ts; if a build makes it, add --build`,
    );
  }
  return { commit, tree, cwd, hasPackages, spec: { ...plain, target: join(tree, ownPath) } };
}

/**
 * Returns the error without the paths of the temporary tree. If the tree may lack its packages, the error also says how
 * to install them.
 */
export function withoutTreePaths(error: CannotStart, spec: Spec, { tree, hasPackages }: Revision): CannotStart {
  const detail = error.detail.replaceAll(`${relative(".", tree)}/`, "").replaceAll(`${tree}/`, "");
  const advice =
    hasPackages || spec.kind !== "module"
      ? ""
      : '\nIts dependencies or lockfile differ from yours, so it has no packages; install its own with --build "npm ci"';
  return new CannotStart(spec.text, error.stage, `\n${detail}${advice}`);
}

/** Imports are looked for in every folder above the tree, and so may find the user's packages if the tree lies among them. */
export async function refuseOthersPackages(spec: Spec, revision: Revision, assets: Assets): Promise<void> {
  if (revision.hasPackages) return;
  const { packageFiles } = await bundle(revision.spec.target, assets, { cwd: revision.cwd });
  const borrowed = packageFiles.find((file) => !file.startsWith(revision.tree + sep));
  if (borrowed === undefined) return;
  throw withoutTreePaths(
    new CannotStart(spec.text, "does not compile", `It imports ${relative(".", borrowed)}`),
    spec,
    revision,
  );
}
