const VARIANTS: Record<string, string> = { ş: "ș", ţ: "ț", ё: "е" };

/** One spelling for each word: lower case, composed accents, comma-below ș and ț, and е for ё. */
export function plainWord(word: string): string {
  return word
    .toLowerCase()
    .normalize("NFC")
    .replace(/[şţё]/g, (letter) => VARIANTS[letter]);
}
