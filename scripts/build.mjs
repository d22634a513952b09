// Builds dist/: the SIMD kernels from AssemblyScript, then the TypeScript, the files that ship as they are, and the bundles.
// With --if-stale it does nothing when dist/ was built from today's sources.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const STAMP = "dist/.sources";
const sources = ["games", "strategies", "harness", "scripts", "examples"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.\w+$/.test(path) && !/\.(test|generated)\.ts$/.test(path))
  .sort();
const kernels = sources.filter((path) => path.endsWith(".as.ts"));
const generated = (kernel) => kernel.replace(/\.as\.ts$/, ".generated.ts");

const hash = createHash("sha256");
for (const path of [...sources, "tsconfig.json"]) hash.update(path).update(readFileSync(path));
const stamp = hash.digest("hex");

async function compileKernel(path) {
  const { default: asc } = await import("assemblyscript/asc");
  let binary;
  const flags = ["--outFile", "kernel.wasm", "-O3", "--noAssert", "--enable", "simd", "--runtime", "stub"];
  const { error, stderr } = await asc.main([path, ...flags, "--use", "abort="], {
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`${path} does not compile:\n${stderr}`);
  writeFileSync(generated(path), `export const wasm: string = "${Buffer.from(binary).toString("base64")}";\n`);
}

const fresh =
  existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp && kernels.every((path) => existsSync(generated(path)));

if (!(fresh && process.argv.includes("--if-stale"))) {
  console.error("Building turneu...");
  rmSync("dist", { recursive: true, force: true });
  for (const kernel of kernels) await compileKernel(kernel);
  try {
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: ["ignore", 2, 2] });
  } catch {
    process.exit(1);
  }
  for (const path of sources.filter((source) => !/\.(ts|mjs)$/.test(source))) cpSync(path, join("dist", path));
  await (await import("./bundle.mjs")).bundle();
  for (const command of ["dist/bundles/cli.cjs", "dist/harness/cli/main.js"]) chmodSync(command, 0o755);
  writeFileSync(STAMP, stamp);
}
