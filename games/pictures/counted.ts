/** Writes a number with its noun, such as "1 point" or "14 points". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
}
