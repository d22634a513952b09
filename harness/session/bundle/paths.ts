import nativePaths, { type PlatformPath } from "node:path";

/** The way from `home` to `file` as a bundle or a baseline keeps it: with slashes on every system. */
export function portablePath(home: string, file: string, paths: PlatformPath = nativePaths): string {
  return paths.relative(home, file).split(paths.sep).join("/");
}

/** The folder of the package that a file belongs to. */
export function packageFolderOf(file: string): string | undefined {
  return /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];
}

/** Paths on Windows begin with a drive, and are no more a package's name than those that begin with a slash. */
export const isPath = (name: string) => /^(\.|[\\/]|[a-z]:[\\/])/i.test(name);
