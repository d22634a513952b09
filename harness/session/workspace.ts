import { Assets } from "../base/assets.ts";
import { Warnings } from "../base/warnings.ts";

/** What one command has for as long as it runs. */
export interface Workspace {
  assets: Assets;
  warnings: Warnings;
  /** The folder at which the relative paths of bots, games and their files begin. */
  cwd: string;
  /** Keeps something until the command is over, such as a folder's lock. `release` is called then. */
  hold(release: () => void): void;
}

export interface WarningListener {
  onWarning?(message: string): void;
}

export async function withWorkspace<T>(
  { onWarning }: WarningListener,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const assets = new Assets();
  const releases = [() => assets.remove()];
  try {
    return await work({
      assets,
      cwd: process.cwd(),
      warnings: new Warnings(onWarning),
      hold: (release) => void releases.push(release),
    });
  } finally {
    for (const release of releases.reverse()) release();
  }
}
