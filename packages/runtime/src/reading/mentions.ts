// Finds where a line mentions a phrase or a value. Whether each mention is an order is judged afterwards.
import type { PhraseValue, Value } from "@fight/lang";
import { align, type Alignment, Fit, mayOpen, splitRunTogether, type Surroundings } from "./near-misses.ts";
import type { Name, Part, Pattern } from "./patterns.ts";
import { Gap, normalised, spelling, type Token, tokensOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface Mention {
  /** Its first token, and the one after its last. */
  readonly start: number;
  readonly end: number;
  readonly fit: number;
  readonly pattern: Pattern;
  readonly sets: readonly PhraseValue[];
  /** The words that it was found by, as the game spells them. */
  readonly words: string;
  /** What else a value on its own could be for, such as another field that takes a number. */
  readonly otherwise: PhraseValue[];
  /** It names the line's author: by name, or by a word such as "myself". */
  readonly author?: "name" | "self";
  /** It was found by one word of a longer name, or by a number in words. */
  readonly isFaint?: boolean;
  /** Another phrase fits the same words as nearly. */
  isAmbiguous?: boolean;
}

export interface MarkedLine {
  readonly text: string;
  readonly line: readonly Token[];
  readonly mentions: readonly Mention[];
}

/** The most words that `{anything}` stands for. */
const MOST_ANYTHING = 3;

type Progress = Pick<Mention, "end" | "fit" | "sets" | "words" | "author" | "isFaint">;

function namesAt(
  around: Surroundings,
  at: number,
  names: readonly Name[],
  isName: boolean,
  isOpening: boolean,
): (Alignment & Name)[] {
  const found = names.flatMap((name) => {
    if (isOpening && !mayOpen(around.line[at]!, name.words[0]!)) return [];
    const alignment = align(around, at, name.words, { isName, isOpening });
    return alignment && !(name.isPart && alignment.fit === Fit.typo) ? [{ ...name, ...alignment }] : [];
  });
  const [best] = found.sort(
    (a, b) => b.end - a.end || a.fit - b.fit || Number(!!a.isPart) - Number(!!b.isPart),
  );
  return found.filter(
    (each) =>
      each === best || (best!.fit === Fit.typo && each.end === best!.end && each.value !== best!.value),
  );
}

/** Every way in which the part can follow what has been matched so far. */
function advance(around: Surroundings, seat: number, start: number, sofar: Progress, part: Part): Progress[] {
  const { line, vocabulary } = around;
  const isOpening = sofar.end === start;
  let at = sofar.end;
  if (!line[at]) return [];
  // "Accuracy: 41" and "Lan, 55" are still one phrase, but no phrase runs on into the next sentence.
  if (
    !isOpening &&
    line[at]!.gap > ("blanks" in part ? Gap.clause : "words" in part ? part.words[0]!.gap : Gap.space)
  )
    return [];
  const next = ({ end, fit }: Alignment, words: string, more: Partial<Progress> = {}): Progress => ({
    ...sofar,
    ...more,
    end,
    fit: Math.max(sofar.fit, fit),
    words: `${sofar.words} ${words}`.trim(),
  });

  if ("words" in part) {
    const alignment = align(around, at, part.words, { isOpening });
    return alignment ? [next(alignment, spelling(part.words))] : [];
  }
  if ("isAnything" in part) {
    const ends = Array.from({ length: MOST_ANYTHING }, (_, count) => at + count + 1);
    return ends
      .filter((end) => line[end - 1]?.clause === line[at]!.clause)
      .filter((end) => line.slice(at, end).every(({ kind }) => kind === "word"))
      .map((end) => next({ end, fit: Fit.exact }, ""));
  }
  while (!isOpening && line[at]?.kind === "sign") at++;
  if ("people" in part)
    return namesAt(around, at, part.people, true, isOpening).map((name) => next(name, ""));

  return part.blanks.flatMap(({ names, type, ...blank }): Progress[] => {
    const giving = (value: Value): Partial<Progress> => ({ sets: [...sofar.sets, { ...blank, value }] });
    if (!names) {
      const number = vocabulary.numberAt(line, at);
      const isFaint = isOpening && line[at]?.kind === "word";
      return number
        ? [next({ end: number.end, fit: Fit.exact }, "", { ...giving(number.value), isFaint })]
        : [];
    }
    const isPerson = type.kind === "character";
    if (isPerson && vocabulary.has("self", line[at]?.text))
      return [next({ end: at + 1, fit: Fit.exact }, "", { ...giving(seat), author: "self" })];
    return namesAt(around, at, names, isPerson || type.kind === "side", isOpening).map((name) =>
      next(name, spelling(name.words), {
        ...giving(name.value),
        ...(isPerson && name.value === seat && { author: "name" }),
        isFaint: name.isPart && !isPerson,
      }),
    );
  });
}

/** "No" is a reply only where it denies nothing, and "I will" only as a whole clause. */
function isReplyHere({ line, vocabulary }: Surroundings, { start, end, words }: Mention): boolean {
  const rest = line.filter(
    (token, position) =>
      token.clause === line[start]!.clause && token.kind !== "sign" && (position < start || position >= end),
  );
  if (end - start > 1) return rest.length === 0;
  const isIdle = (token: Token): boolean =>
    token.from < line[start]!.from ||
    vocabulary.has("filler", token.text) ||
    vocabulary.has("denial", token.text);
  return !vocabulary.has("denial", words) || rest.every(isIdle);
}

export function findMentions(
  text: string,
  patterns: readonly Pattern[],
  vocabulary: Vocabulary,
  seat: number,
  people: readonly Name[] = [],
): MarkedLine {
  const [known, whole] = [new Set<string>(), new Set<string>()];
  const learn = (words: readonly Token[], isWhole: boolean): void => {
    for (const token of words) known.add(token.text);
    // Only single words can be run together.
    if (isWhole && words.length === 1) whole.add(words[0]!.text);
  };
  for (const { parts, isReply } of patterns)
    for (const part of parts) {
      const isWhole = parts.length === 1 && !isReply;
      if ("words" in part) learn(part.words, isWhole);
      else if ("blanks" in part)
        for (const { names = [] } of part.blanks) for (const { words } of names) learn(words, isWhole);
    }
  for (const { words } of people) learn(words, false);
  const line = splitRunTogether(tokensOf(text), whole, known);
  const around = { line, vocabulary, known };

  const all: Mention[] = [];
  for (const pattern of patterns) {
    const opening = pattern.parts[0]!;
    for (let start = 0; start < line.length; start++) {
      if ("words" in opening && !mayOpen(line[start]!, opening.words[0]!)) continue;
      let ways: Progress[] = [{ end: start, fit: Fit.exact, sets: pattern.sets, words: "" }];
      for (const part of pattern.parts) ways = ways.flatMap((way) => advance(around, seat, start, way, part));
      for (const way of ways) {
        const mention = { ...way, start, pattern, otherwise: [], isFaint: way.isFaint && pattern.isBare };
        if (!pattern.isReply || (mention.fit === Fit.exact && isReplyHere(around, mention)))
          all.push(mention);
      }
    }
  }
  // The longest are taken first, and each word is used once. The sort keeps the patterns' own order among equals.
  all.sort(
    (a, b) =>
      b.end - b.start - (a.end - a.start) ||
      a.fit - b.fit ||
      Number(!!a.isFaint) - Number(!!b.isFaint) ||
      Number(!!a.pattern.isBare) - Number(!!b.pattern.isBare) ||
      a.start - b.start,
  );
  const usedBy = new Array<Mention | undefined>(line.length).fill(undefined);
  const mentions: Mention[] = [];
  for (const mention of all) {
    const { start, end, fit, sets, pattern } = mention;
    const rival = usedBy.slice(start, end).find((each) => each);
    const isTwin =
      rival?.start === start &&
      rival.end === end &&
      rival.fit === fit &&
      JSON.stringify(rival.sets) !== JSON.stringify(sets);
    if (!rival) {
      usedBy.fill(mention, start, end);
      mentions.push(mention);
    } else if (isTwin && pattern.isBare && rival.pattern.isBare && rival.sets[0]!.field !== sets[0]!.field)
      rival.otherwise.push(sets[0]!);
    else if (isTwin && fit === Fit.typo && !rival.isAmbiguous)
      mentions.push(Object.assign(mention, { isAmbiguous: (rival.isAmbiguous = true) }));
  }
  return { text: normalised(text), line, mentions: mentions.sort((a, b) => a.start - b.start) };
}

/** As the player typed it. */
export function typedWords({ text, line }: MarkedLine, { start, end }: Mention): string {
  return text.slice(line[start]!.from, line[end - 1]!.to);
}
