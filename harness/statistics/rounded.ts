/** A figure as files and JSON hold it: null for "none", never NaN, Infinity or -0. */
export function rounded(value: number | undefined, decimals: number): number | null {
  return value !== undefined && Number.isFinite(value) ? Number(value.toFixed(decimals)) + 0 : null;
}
