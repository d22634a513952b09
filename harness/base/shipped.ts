import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A package can find itself by name: from the sources, from dist/ and from inside a bundle alike. */
export const PACKAGE_FILE = createRequire(import.meta.url).resolve("turneu/package.json");

/** The path of a built file, such as a worker or a style sheet. */
export const shipped = (path: string) => join(dirname(PACKAGE_FILE), "dist", path);
