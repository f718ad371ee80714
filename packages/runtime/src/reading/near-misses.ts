// Whether some words stand at a place in a line: as they are written, or nearly.
import { editDistance } from "@fight/lang";
import { Gap, type Token } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

/** How far the line is from the words. A `loose` fit is another form of the same words, and is as good as an exact one. */
export const Fit = { exact: 0, loose: 1, typo: 2 } as const;

export interface Alignment {
  readonly end: number;
  readonly fit: number;
}

export interface Surroundings {
  readonly line: readonly Token[];
  readonly vocabulary: Vocabulary;
  /** Every word of every phrase and name. One of these is never taken for a typo of another. */
  readonly known: ReadonlySet<string>;
}

function isInflection(typed: string, word: string, suffixes: readonly string[]): boolean {
  if (word.length < 3 || typed[0] !== word[0]) return false;
  // "Hoping" and "taped" come from "hope" and "tape", not from "hop" and "tap".
  const mustDouble = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(word);
  return suffixes.some((suffix) => {
    if (!/^[aeiou]/.test(suffix)) return typed === word + suffix || typed + suffix === word;
    const stems = [word + word.at(-1)!, word.replace(/e$/, ""), word.replace(/y$/, "i")];
    return stems.some((stem) => typed === stem + suffix && !(mustDouble && stem === word));
  });
}

function isSwap(typed: string, word: string): boolean {
  return (
    typed.length === word.length &&
    [...typed].sort().join() === [...word].sort().join() &&
    editDistance(typed, word) === 1
  );
}

/** Short words are one slip away from many others, so they allow less. Brackets hold orders, so they allow more. */
function isTypo({ text: typed, inBrackets }: Token, word: string): boolean {
  if (word.length < 3 || Math.abs(typed.length - word.length) > (inBrackets ? word.length : 2)) return false;
  if (isSwap(typed, word)) return true;
  if (inBrackets)
    return (
      (typed.length >= 3 && word.startsWith(typed)) || editDistance(typed, word) <= (word.length >= 7 ? 2 : 1)
    );
  return typed[0] === word[0] && word.length >= 4 && editDistance(typed, word) <= (word.length >= 9 ? 2 : 1);
}

/**
 * Whether a phrase that opens with this word could open at this token. Outside brackets, every form of a word and every
 * typo keeps its first letter, or swaps it with the second.
 */
export function mayOpen({ text, inBrackets }: Token, { text: word }: Token): boolean {
  return inBrackets || text[0] === word[0] || (text[0] === word[1] && text[1] === word[0]);
}

/**
 * The closest way in which the words stand at `start`. A name takes no ending but a possessive one. `isOpening` says that
 * they open a phrase, so nothing can be passed over before them.
 */
export function align(
  around: Surroundings,
  start: number,
  words: readonly Token[],
  { isName = false, isOpening = true } = {},
): Alignment | undefined {
  const { line, vocabulary, known } = around;
  const isArticle = (token: Token): boolean => vocabulary.has("article", token.text);

  const from = (at: number, index: number, fit: number): Alignment | undefined => {
    const [token, word] = [line[at], words[index]];
    if (!word) return { end: at, fit };
    if (!token) return undefined;
    const isInside = at > start || !isOpening;
    if (at > start && token.gap > Gap.space && word.gap === Gap.space) return undefined;
    const on = (tokens: number, count: number, least: number): Alignment | undefined =>
      from(at + tokens, index + count, Math.max(fit, least));
    if (token.text === word.text) return on(1, 1, Fit.exact);
    if (token.kind === "sign") return isInside ? on(1, 0, Fit.exact) : undefined;
    if (token.kind !== "word" || word.kind !== "word") return undefined;

    const inflects = isName
      ? token.isPossessive && token.text === `${word.text}s`
      : isInflection(token.text, word.text, vocabulary.suffixes);
    const runTogether = [2, 3].find(
      (count) =>
        token.text ===
          words
            .slice(index, index + count)
            .map(({ text }) => text)
            .join("") && words[index + count - 1],
    );
    const next = line[at + 1];
    const isSplit = next?.gap === Gap.space && word.text.length >= 6 && token.text + next.text === word.text;
    const canSlip = fit < Fit.typo && !known.has(token.text) && !vocabulary.knows(token.text);
    return (
      (inflects ? on(1, 1, Fit.loose) : undefined) ??
      (runTogether ? on(1, runTogether, Fit.loose) : undefined) ??
      (isSplit ? on(2, 1, Fit.loose) : undefined) ??
      (canSlip && isTypo(token, word.text) ? on(1, 1, Fit.typo) : undefined) ??
      (index > 0 && index < words.length - 1 && isArticle(word) ? on(0, 1, Fit.loose) : undefined) ??
      (isInside && isArticle(token) ? on(1, 0, Fit.loose) : undefined)
    );
  };
  return from(start, 0, Fit.exact);
}

/** Splits a word such as "finpin", which is two whole phrases run together. */
export function splitRunTogether(
  line: readonly Token[],
  phrases: ReadonlySet<string>,
  known: ReadonlySet<string>,
): Token[] {
  return line.flatMap((token) => {
    const { text, from, to } = token;
    for (let cut = 3; cut <= text.length - 3 && cut < 20 && !known.has(text); cut++) {
      const middle = Math.min(from + cut, to);
      if (phrases.has(text.slice(0, cut)) && phrases.has(text.slice(cut)))
        return [
          { ...token, text: text.slice(0, cut), to: middle },
          { ...token, text: text.slice(cut), from: middle, gap: Gap.space },
        ];
    }
    return [token];
  });
}
