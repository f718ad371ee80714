// Judges whether each mention is meant: as an order, not at all, or perhaps.
import { type Question, spaced, types } from "@fight/lang";
import { Clauses, type Role, Zone } from "./clauses.ts";
import { findMentions, type MarkedLine, type Mention } from "./mentions.ts";
import { Fit } from "./near-misses.ts";
import { type Name, namesOfType, patternsOf, type Situation } from "./patterns.ts";
import { spelling, type Token } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface Judged extends Mention {
  readonly zone: number;
  readonly standing: "meant" | "denied" | "doubtful";
  /** For a doubtful one. A `slight` doubt is put aside if the line can be read in no other way. */
  readonly doubt?: "slight" | "real" | "spelling" | "addressed";
}

export interface JudgedLine extends MarkedLine {
  readonly mentions: readonly Judged[];
  readonly clauses: Clauses;
  readonly vocabulary: Vocabulary;
}

/** A typo in a word of this length, or in a phrase of several, is taken without asking. No ordinary word is that near. */
const LONG_WORD = 9;

export function judgeLine(situation: Situation, text: string): JudgedLine {
  const { machine, question, seat } = situation.asked;
  const vocabulary = Vocabulary.of(machine.game.program);
  const people = namesOfType(machine, types.character);
  const marked = findMentions(text, patternsOf(situation), vocabulary, seat, people);
  const judge = new Judge(marked, vocabulary, question, people, seat);
  const { clauses } = judge;
  const counted = marked.mentions.filter(
    (mention) => !clauses.isExclusive || clauses.of(mention).zone === Zone.only,
  );
  return {
    ...marked,
    clauses,
    vocabulary,
    mentions: counted.map((mention) => ({
      ...mention,
      zone: clauses.of(mention).zone,
      ...judge.standingOf(mention),
    })),
  };
}

export function ownWords({ name, label = "", fields }: Question, vocabulary: Vocabulary): Set<string> {
  const parameters = fields.flatMap(({ type }) =>
    type.kind === "choice" ? type.of.options.flatMap((option) => option.parameters) : [],
  );
  const names = [name, label, ...[...fields, ...parameters].map((each) => each.name)];
  return new Set(names.flatMap((each) => vocabulary.tokensOfName(spaced(each)).map(({ text }) => text)));
}

class Judge {
  readonly clauses: Clauses;
  private readonly everyday: ReadonlySet<string>;
  private readonly ownName: ReadonlySet<string>;

  constructor(
    private readonly marked: MarkedLine,
    private readonly vocabulary: Vocabulary,
    private readonly question: Question,
    people: readonly Name[],
    seat: number,
  ) {
    this.clauses = new Clauses(marked, vocabulary, ownWords(question, vocabulary), people);
    this.everyday = new Set(question.everyday.map((words) => spelling(vocabulary.tokensOfName(words))));
    this.ownName = new Set(
      people
        .filter(({ value }) => value === seat)
        .flatMap(({ words }) => words.flatMap(({ text }) => [text, `${text}s`])),
    );
  }

  standingOf(mention: Mention): Pick<Judged, "standing" | "doubt"> {
    const denial = this.denialOf(mention);
    if (denial === "denied") return { standing: "denied" };
    const other = this.doubtAbout(mention);
    const doubt = other === "addressed" ? other : (denial ?? other);
    return doubt ? { standing: "doubtful", doubt } : { standing: "meant" };
  }

  /** "No spell" denies it. In "he won't survive my spell", the denial may belong to another word. */
  private denialOf(mention: Mention): "denied" | "real" | undefined {
    const { roles } = this.clauses;
    const before = this.clauses.before(mention);
    const reach = before.findIndex((at) => roles[at] === "denial" || roles[at] === "turning");
    // In "no no I give up", a new subject follows the denial.
    const carriesOn = (at: number): boolean =>
      roles[at] === "name" || (roles[at] === "idle" && !this.isSubject(this.marked.line[at]!));
    if (roles[before[reach]!] === "denial")
      return before.slice(0, reach).every(carriesOn) ? "denied" : "real";
    // "Tap out? Never."
    const next = this.clauses.all[this.marked.line[mention.end - 1]!.clause + 1]?.positions ?? [];
    const isAnswered =
      next.some((at) => roles[at] === "denial") &&
      next.every((at) => roles[at] === "denial" || roles[at] === "idle");
    return isAnswered && !mention.pattern.isReply ? "real" : undefined;
  }

  private isSubject({ text }: Token): boolean {
    return this.vocabulary.has("speaker", text) && !this.vocabulary.has("article", text);
  }

  /** "Fin/sub armbar": a slash between two phrases is how orders are written. */
  private isSlashed({ start, end }: Mention): boolean {
    const { line, text } = this.marked;
    const joins = (left: number): boolean =>
      this.clauses.roles[left] === "mention" &&
      this.clauses.roles[left + 1] === "mention" &&
      text.slice(line[left]!.to, line[left + 1]!.from).trim() === "/";
    return joins(start - 1) || joins(end - 1);
  }

  private doubtAbout(mention: Mention): Judged["doubt"] {
    const { line } = this.marked;
    const { zone } = this.clauses.of(mention);
    if (mention.isAmbiguous || (mention.fit === Fit.typo && !this.isPlainTypo(mention))) return "spelling";
    if (zone >= Zone.brackets) return undefined;
    if (this.isAddressed(mention)) return "addressed";
    if (line[mention.start]!.isAsking && !this.clauses.isPure) return "real";
    if (zone === Zone.tail) return undefined;
    if (mention.pattern.isReply) return mention.start === 0 ? undefined : "real";
    const isEveryday =
      this.everyday.has(mention.words) && !this.closesLine(mention) && !this.isSlashed(mention);
    const isTalk = this.isAboutAnother(mention) || this.isBeforeTheMove(mention);
    return isEveryday || mention.isFaint || isTalk ? "slight" : undefined;
  }

  private get takesText(): boolean {
    return this.question.fields.some(({ takes }) => takes.kind === "text");
  }

  /** Where any text is an answer, people talk first and move last: "Save the spell for later. Kick." */
  private isBeforeTheMove(mention: Mention): boolean {
    const { line } = this.marked;
    const { sentence } = line[mention.start]!;
    return (
      this.takesText &&
      !this.clauses.of(mention).isPure &&
      line.some((token, at) => token.sentence > sentence && this.clauses.roles[at] === "prose")
    );
  }

  /** Whether the slip leaves no doubt about the word. */
  private isPlainTypo(mention: Mention): boolean {
    const { start, end, words } = mention;
    const { zone, positions } = this.clauses.of(mention);
    if (words.length >= LONG_WORD || end - start > 1) return true;
    if (zone >= Zone.brackets) return words.length > 3;
    // Where any text is an answer, a line of one word is as likely to be the name of a move.
    const isWholeText = this.marked.line.length === 1 && this.takesText;
    return zone === Zone.tail && !isWholeText && (words.length > 4 || positions.length === 1);
  }

  /** "Leg-sweep hold" ends with an order. "On the top rope" does not, since a word such as "the" makes it part of a sentence. */
  private closesLine(mention: Mention): boolean {
    const { line } = this.marked;
    const { roles } = this.clauses;
    const isOver = (role: Role, at: number): boolean => {
      const { zone, positions } = this.clauses.all[line[at]!.clause]!;
      if (at < mention.end || role === "sign" || zone >= Zone.brackets) return true;
      // A new sentence or a new subject carries the story on: "She's a cheat. Punch", "Against all advice, Ash charges".
      const isNewSubject = at === positions[0] && this.ownName.has(line[at]!.text);
      if (isNewSubject || line[at]!.sentence > line[mention.start]!.sentence) return false;
      return role === "mention" || zone > Zone.prose;
    };
    const previous = roles[this.clauses.before(mention)[0]!];
    return (
      mention.fit === Fit.exact && (previous === "prose" || previous === "mention") && roles.every(isOver)
    );
  }

  /** "Your spell", "you can't dodge", "Bo's spell", or "I reverse his spell". */
  private isAboutAnother(mention: Mention): boolean {
    const { vocabulary } = this;
    const { line } = this.marked;
    const { roles } = this.clauses;
    const before = this.clauses.before(mention);
    const nearest = line[before[0]!];
    if (!nearest) return false;
    if (nearest.isPossessive && roles[before[0]!] !== "prose") return !this.ownName.has(nearest.text);
    if (vocabulary.has("third", nearest.text))
      return line.some(({ text }) => vocabulary.has("speaker", text));
    return roles[before[0]!] === "other" || roles[before.at(-1)!] === "other";
  }

  /** "Come on Comet, turn him over!" and "Tap out, Granite!" tell someone else what to do. */
  private isAddressed(mention: Mention): boolean {
    const { line } = this.marked;
    const { roles } = this.clauses;
    return this.clauses.all.some((clause) => {
      const { positions } = clause;
      const [first, last] = [positions[0]!, positions.at(-1)!];
      if (
        clause === this.clauses.of(mention) ||
        roles[last] !== "name" ||
        line[last]!.sentence !== line[mention.start]!.sentence
      )
        return false;
      const others = positions.filter((at) => roles[at] !== "name");
      const isCall =
        others.length === 0 ||
        (others.length <= 2 && roles[first] === "prose" && !others.some((at) => roles[at] === "mention"));
      return isCall && !line[last]!.inBrackets && !this.ownName.has(line[last]!.text);
    });
  }
}
