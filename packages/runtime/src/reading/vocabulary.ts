// A game's lists of words, ready to look tokens up in.
import type { Program, Value, WordListName, WordLists } from "@fight/lang";
import { readNumber } from "../world/typed.ts";
import { Gap, spelling, type Token, tokensOf } from "./tokens.ts";

const MOST_NAMES = 10_000;

export class Vocabulary {
  private static readonly made = new WeakMap<WordLists, Vocabulary>();
  readonly suffixes: readonly string[];
  private readonly lists = new Map<WordListName, Set<string>>();
  private readonly numbers = new Map<string, number>();
  private readonly known: ReadonlySet<string>;
  private readonly names = new Map<string, readonly Token[]>();

  private constructor(readonly words: WordLists) {
    for (const [name, entries] of Object.entries(words))
      this.lists.set(name as WordListName, new Set(entries.map((entry) => spelling(tokensOf(entry)))));
    this.suffixes = [...this.lists.get("suffix")!];
    for (const [word, value] of words.number.map(tokensOf)) this.numbers.set(word!.text, Number(value!.text));
    const lists = [...this.lists].flatMap(([name, list]) => (name === "suffix" ? [] : [...list]));
    this.known = new Set([...this.numbers.keys(), ...lists]);
  }

  static of({ words }: Program): Vocabulary {
    if (!this.made.has(words)) this.made.set(words, new Vocabulary(words));
    return this.made.get(words)!;
  }

  has(list: WordListName, text: string | undefined): boolean {
    return this.lists.get(list)!.has(text!);
  }

  /** A word that is in some list is spelled as it was meant, and so is no typo of a phrase. */
  knows(text: string): boolean {
    return this.known.has(text);
  }

  /** The tokens of a name or a phrase. Every line is searched for the same few, so they are split up once. */
  tokensOfName(text: string): readonly Token[] {
    let tokens = this.names.get(text);
    if (!tokens) {
      // The names of characters have no end, in a league that runs for years.
      if (this.names.size >= MOST_NAMES) this.names.clear();
      this.names.set(text, (tokens = tokensOf(text)));
    }
    return tokens;
  }

  /** The number that starts at this token, in digits or in words such as "two hundred fifty". */
  numberAt(line: readonly Token[], start: number): { value: Value; end: number } | undefined {
    const token = line[start];
    // One too long to keep is still a number, so that it is refused and not passed over.
    if (token?.kind === "number")
      return { value: readNumber(token.text) ?? Number.MAX_SAFE_INTEGER, end: start + 1 };
    let [value, last, end] = [0, Infinity, start];
    for (; line[end] && (end === start || line[end]!.gap === Gap.space); end++) {
      const next = this.numbers.get(line[end]!.text);
      if (next !== undefined && next >= 100 && value < next) value = Math.max(1, value) * next;
      else if (
        next !== undefined &&
        (end === start || (last >= 20 && String(next).length < String(last).length))
      )
        value += next;
      else break;
      last = next;
    }
    return end > start ? { value, end } : undefined;
  }
}
