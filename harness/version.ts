import { createRequire } from "node:module";
import { availableParallelism, cpus } from "node:os";

/** A package can import itself by name, from the sources and from dist/ alike. */
export const VERSION = (createRequire(import.meta.url)("turneu/package.json") as { version: string }).version;

export interface Machine {
  /** Only a queue's workers have one. */
  name?: string;
  cpu: string;
  cores: number;
  platform: string;
  node: string;
}

export function thisMachine(): Machine {
  return {
    cpu: cpus()[0]?.model.trim() ?? "unknown",
    cores: availableParallelism(),
    platform: `${process.platform}-${process.arch}`,
    node: process.versions.node,
  };
}

export function machineText({ name, cpu, cores, node }: Machine): string {
  return `${name ? `${name}, ` : ""}${cpu}, ${cores} cores, Node ${node}`;
}
