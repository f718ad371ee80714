/** A text's words and numbers, in lower case. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/(?<![\p{L}\p{N}])-\d+|[\p{L}\p{M}\p{N}]+|\p{S}/gu) ?? [];
}

/** Whether the text has these words, whole and one after another. Capitals and punctuation do not count. */
export function hasWords(text: string, words: string): boolean {
  const wanted = wordsIn(words);
  return wanted.length > 0 && ` ${wordsIn(text).join(" ")} `.includes(` ${wanted.join(" ")} `);
}
