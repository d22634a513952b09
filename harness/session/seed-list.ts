import type { Block } from "../base/text-stream.ts";

/**
 * Gives the function that turns each block of a list of seeds, as people keep them, into a plain boards file. It takes
 * `seed=123` lines, comments after a seed, and a JSON list. Seeds stay text, since a number would lose a long one's digits.
 */
export function seedListTidier(): (block: Block) => Block {
  let isBareList: boolean | undefined;
  return (block) => {
    const text = block.text
      .replace(/(^|[ \t])(#|\/\/|```).*/gm, "")
      .replace(/^[ \t]*seed[ \t]*[=:][ \t]*/gim, "")
      .replace(/("seed"\s*:\s*)(-?\d+)(?=\s*[,}])/gi, '$1"$2"');
    if (/\S/.test(text)) isBareList ??= /^\s*\[(?!\s*\{)/.test(text);
    return { ...block, text: isBareList ? text.replace(/[[\]"]|,(?=\s*$)/gm, "").replaceAll(",", "\n") : text };
  };
}
