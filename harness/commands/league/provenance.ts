import { spawnSync } from "node:child_process";
import { basename, join, parse } from "node:path";
import { readBytes } from "../../base/read-file.ts";
import type { Source } from "../../core/plan.ts";
import { filesNamedBy } from "../../players/program-files.ts";
import { bundle } from "../../session/bundle/bundle.ts";
import { openRevision } from "../../session/git/revision.ts";
import type { Session } from "../../session/session.ts";
import type { Spec } from "../../session/spec.ts";
import type { Version } from "../../store/league-index.ts";

/** Like a module, a program goes by the name of its file, if the command ends with that. */
export function nameOfProgram(source: Source): string | undefined {
  if (source.kind !== "program" || source.built) return undefined;
  const last = filesNamedBy(source.command, source.cwd).at(-1);
  return last?.to === source.command.length ? parse(last.path).name : undefined;
}

/** The commit that a bot's files are at, marked if they have changed since. */
export function commitOf(source: Source): string | undefined {
  if (source.kind !== "module" && source.kind !== "program") return undefined;
  const { status, stdout } = spawnSync("git", ["describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"], {
    cwd: source.kind === "module" ? source.code.home : source.cwd,
    encoding: "utf8",
    timeout: 5000,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** Stores the source files of a module or an olympiad solution, for `league extract`. A built program has its own. */
export async function sourcesOf(spec: Spec, source: Source, session: Session): Promise<Version["sources"]> {
  const { assets } = session;
  const inTree =
    spec.revision === undefined ? undefined : await openRevision(spec, spec.revision, session, session.cwd);
  const { kind, target, isSubmission } = inTree?.spec ?? spec;
  if (kind === "version") return undefined;
  if (source.kind === "bogdan") return [[basename(target), assets.add(readBytes(target), "data")]];
  if (source.kind !== "module") return undefined;
  const { code, sources } = await bundle(target, assets, { alone: isSubmission, cwd: inTree?.cwd });
  return sources.map((path) => [path, assets.add(readBytes(join(code.home, path)), "data")]);
}
