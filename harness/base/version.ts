import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { PACKAGE_FILE } from "./shipped.ts";

export const VERSION = (JSON.parse(readFileSync(PACKAGE_FILE, "utf8")) as { version: string }).version;

export interface Machine {
  /** Only a queue's workers have one. */
  name?: string;
  cpu: string;
  cores: number;
  platform: string;
  node: string;
}

let machine: Machine | undefined;

export function thisMachine(): Machine {
  machine ??= {
    cpu: cpus()[0]?.model.trim() ?? "unknown",
    cores: availableParallelism(),
    platform: `${process.platform}-${process.arch}`,
    node: process.versions.node,
  };
  return machine;
}

export function machineText({ name, cpu, cores, node }: Machine): string {
  return `${name ? `${name}, ` : ""}${cpu}, ${cores} cores, Node ${node}`;
}
