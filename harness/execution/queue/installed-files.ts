// A program does not travel with its batches, so a worker must make sure that it has the same one as the run.

import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { HarnessError } from "../../base/errors.ts";
import { changeOf, FileWatch, type LiveFile } from "../file-watch.ts";

/** The places where this machine may have the file. Without the run's working folder, programs start in the worker's own. */
function placesOf({ path, cwd }: LiveFile): string[] {
  return existsSync(cwd) ? [path] : [resolve(relative(cwd, path)), path];
}

/** Throws unless this machine has the same files as the run. Returns a watch on its copies of them. */
export function watchInstalledFiles(files: LiveFile[]): FileWatch {
  const watch = new FileWatch();
  for (const file of files) {
    const places = placesOf(file);
    const path = places.find((place) => existsSync(place));
    if (path === undefined) throw new HarnessError(`${places[0]} is missing; copy it from the run's machine`);
    if (changeOf({ ...file, path }) === "changed") {
      throw new HarnessError(`${path} is not the same as on the run's machine; copy it from there`);
    }
    watch.addFiles([{ ...file, path }]);
  }
  return watch;
}
