import { canSet } from "../../base/resource-limits.ts";
import { COMPILE_LIMITS } from "../source/compiler.ts";

export const USUAL_MEMORY = 256 * 2 ** 20;
export const MAX_FILE_BYTES = 16 * 2 ** 20;

export type TaskLimit = "memory" | "stack" | "file-size" | "compiler";

/** The judge's limits that this system refuses to set. */
export function uncheckedLimits(memoryBytes = USUAL_MEMORY): TaskLimit[] {
  const unchecked: TaskLimit[] = [];
  if (!canSet({ dataBytes: memoryBytes })) unchecked.push("memory");
  if (!canSet({ stackBytes: memoryBytes })) unchecked.push("stack");
  if (!canSet({ fileBytes: MAX_FILE_BYTES })) unchecked.push("file-size");
  if (!canSet(COMPILE_LIMITS)) unchecked.push("compiler");
  return unchecked;
}
