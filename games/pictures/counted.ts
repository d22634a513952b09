/** Writes a number with its noun, such as "1 point" or "1,400 points". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
}
