// Splits a typed line into words, numbers and signs, and notes the clause that each stands in.
import { APOSTROPHES, withoutAccents } from "../world/names.ts";

/** What stands between two tokens. */
export const Gap = { space: 0, clause: 1, sentence: 2 } as const;

export interface Token {
  /** In lower case, with no accents or apostrophes. */
  readonly text: string;
  /** A sign such as `+` or an emoji counts only where a phrase asks for it. */
  readonly kind: "word" | "number" | "sign";
  /** Where it stands in the text that `normalised` gives. */
  readonly from: number;
  readonly to: number;
  readonly gap: number;
  /** These two count from 0. Brackets make a clause of their own. */
  readonly clause: number;
  readonly sentence: number;
  readonly inBrackets: boolean;
  readonly isPossessive: boolean;
  /** Its sentence ends with a question mark. */
  isAsking: boolean;
}

const apostrophes = new RegExp(`[${APOSTROPHES}]`, "g");

/** Full-width letters become plain ones, and every apostrophe the same. */
export function normalised(line: string): string {
  return line.replace(apostrophes, "'").normalize("NFKC").replaceAll("−", "-");
}

const pattern = new RegExp(
  [
    String.raw`(?<number>(?:(?<![\p{L}\p{N}.-])-)?(?:0,\d{3}|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?))`,
    String.raw`(?<word>\p{L}[\p{L}\p{M}]*(?:'\p{L}+)*)`,
    String.raw`(?<sentence>[!?\n。]|\.(?![\p{L}\p{N}]))`,
    String.raw`(?<clause>[,;:—–、|]|(?<=\s)-+|-+(?=\s)|--+|[([{]|[)\]}])`,
    String.raw`\p{S}`,
  ].join("|"),
  "gu",
);

export function tokensOf(line: string): Token[] {
  const tokens: Token[] = [];
  let [gap, clause, sentence, depth] = [0, 0, 0, 0];
  for (const { 0: text, index: from, groups = {} } of normalised(line).matchAll(pattern)) {
    if (groups.sentence || groups.clause) {
      gap = Math.max(gap, groups.sentence ? Gap.sentence : Gap.clause);
      depth = Math.max(0, depth + ("([{".includes(text) ? 1 : ")]}".includes(text) ? -1 : 0));
      for (
        let back = tokens.length - 1;
        text === "?" && tokens[back]?.sentence === sentence && !tokens[back]!.isAsking;
        back--
      )
        tokens[back]!.isAsking = true;
      continue;
    }
    if (gap >= Gap.clause && tokens.length > 0) clause++;
    if (gap === Gap.sentence && tokens.length > 0) sentence++;
    tokens.push({
      text: withoutAccents(text.toLowerCase()).replaceAll("'", ""),
      kind: groups.number ? "number" : groups.word ? "word" : "sign",
      from,
      to: from + text.length,
      gap,
      clause,
      sentence,
      inBrackets: depth > 0,
      isPossessive: /'s$/i.test(text),
      isAsking: false,
    });
    gap = Gap.space;
  }
  return tokens;
}

/** The same words, as one string to compare. */
export function spelling(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}
