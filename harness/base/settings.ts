// Settings travel and are stored as text, and are parsed by their `Option` where they are needed.

import { within } from "../../games/input-error.ts";
import type { Options, Parsed } from "../../games/options.ts";

/** Settings by their names in camel case, each as the user would type it. */
export type SettingTexts = Record<string, string>;

export const flagOf = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
export const nameOf = (flag: string) => flag.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Parses those of the settings that `specs` describes. `label` names a setting in an error. */
export function parseSettings<Specs extends Options>(specs: Specs, texts: SettingTexts, label = flagOf): Parsed<Specs> {
  const parsed = Object.entries(specs).map(([name, spec]) => {
    const text = Object.hasOwn(texts, name) ? texts[name] : spec.default;
    return [name, text === undefined ? undefined : within(label(name), () => spec.parse(text))];
  });
  return Object.fromEntries(parsed) as Parsed<Specs>;
}
