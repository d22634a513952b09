import { spawnSync } from "node:child_process";

/** What any Node needs to start, and what a memory limit is meant to include. */
const USUAL_BYTES = 64 * 2 ** 20;

/** Node in a shell command: either a path in quotes, or a bare word, which may begin a quoted command. */
const NODE_IN_COMMAND = /'([^']*\/node)'|"([^"]*\/node)"|(?:^|[\s;&|("'])((?:[^\s;&|("']*\/)?node)\s/;

const reserves = new Map<string, number>();

/** From version 24 on, Node sets aside half a gigabyte that it never uses, and a limit on data counts that too. */
export function unusedReserveOf(node: string): number {
  if (!reserves.has(node)) {
    const { stdout } = spawnSync(node, ["-p", 'fs.readFileSync("/proc/self/status", "latin1")'], {
      encoding: "latin1",
      timeout: 10_000,
    });
    const data = 1024 * Number(/^VmData:\s*(\d+)/m.exec(stdout ?? "")?.[1] ?? 0);
    reserves.set(node, data > 4 * USUAL_BYTES ? data - USUAL_BYTES : 0);
  }
  return reserves.get(node) ?? 0;
}

/** The limit on data under which a shell command can really use `memoryBytes`, which is higher if it starts Node. */
export function dataLimitFor(command: string, memoryBytes: number | undefined): number | undefined {
  if (memoryBytes === undefined) return undefined;
  const node = NODE_IN_COMMAND.exec(command)?.slice(1).find(Boolean);
  return node ? memoryBytes + unusedReserveOf(node) : memoryBytes;
}
