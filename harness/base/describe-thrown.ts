import { inspect } from "node:util";

/** Any value that a bot sent or threw, in one short line. */
export function describeValue(value: unknown): string {
  if (value === undefined) return "nothing";
  const text =
    typeof value === "string"
      ? JSON.stringify(value.slice(0, 200))
      : inspect(value, {
          depth: 2,
          breakLength: Infinity,
          maxArrayLength: 10,
          maxStringLength: 80,
          customInspect: false,
        });
  return text.length > 120 ? `${text.slice(0, 120)}...` : text;
}

/** An error with the place in the bot's own source where it arose. */
export function describeThrown(error: unknown): string {
  if (!(error instanceof Error)) return describeValue(error);
  const frames = [...String(error.stack).matchAll(/^\s+at .*\/([^/\n]+):(\d+):\d+\)?$/gm)];
  const frame = frames.find(([whole]) => !whole.includes("node:") && !/\/dist\/(harness|bundles)\//.test(whole));
  const place =
    frame && !frame[1].includes("?")
      ? ` (${decodeURIComponent(frame[1].replace(/%(?![0-9a-f]{2})/gi, "%25"))}:${frame[2]})`
      : "";
  return `${error.name}: ${String(error.message).slice(0, 500)}${place}`;
}
