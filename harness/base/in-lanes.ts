/**
 * Works on each item, on at most `lanes` at once, and gives the results in the items' order. After a failure no more work
 * begins, and the error is thrown once the work in hand has ended.
 */
export async function inLanes<Item, Result>(
  items: readonly Item[],
  lanes: number,
  work: (item: Item, lane: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: unknown[] = [];
  const queue = items.entries();
  async function workOn(lane: number): Promise<void> {
    for (const [index, item] of queue) {
      if (errors.length > 0) return;
      try {
        results[index] = await work(item, lane);
      } catch (error) {
        errors.push(error);
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(lanes, items.length) }, (_, lane) => workOn(lane)));
  if (errors.length > 0) throw errors[0];
  return results;
}
