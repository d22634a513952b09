// Installs and builds whatever is missing, so that `npm start` and `npm test` work in a fresh clone.
// All it prints goes to stderr: stdout belongs to the command that follows.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

function run(command, args, shell = false) {
  const { status } = spawnSync(command, args, { cwd: root, shell, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 3);
}

const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const needed = Object.keys({ ...dependencies, ...devDependencies });
if (!needed.every((name) => existsSync(join(root, "node_modules", name)))) {
  // On Windows npm is a batch file, which only a shell can start.
  run("npm ci --include=dev --no-audit --no-fund", [], true);
}
run(process.execPath, ["scripts/build.mjs", "--if-stale"]);
