/** Writes a number with its noun, such as "1 point" or "1,400 points". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${Math.abs(count) === 1 ? one : many}`;
}
