import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { shipped } from "../../base/shipped.ts";
import { OURS } from "./packages.ts";

const NAMESPACE = "kept-files";

/** Gives a user's code a node:fs that a frozen copy can point at its own files. `onUse` is called if the code needs one. */
export function keptFiles(onUse: () => void): Plugin {
  return {
    name: NAMESPACE,
    setup(esbuild) {
      esbuild.onResolve({ filter: /^(node:)?fs(\/promises)?$/ }, ({ path, importer, namespace }) => {
        if ((namespace === NAMESPACE && importer === "fs") || importer.startsWith(OURS)) return undefined;
        onUse();
        return { path: path.replace("node:", ""), namespace: NAMESPACE };
      });
      esbuild.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
        contents:
          path === "fs"
            ? readFileSync(shipped("harness/session/bundle/kept-files.txt"))
            : 'module.exports = require("fs").promises;',
      }));
    },
  };
}
