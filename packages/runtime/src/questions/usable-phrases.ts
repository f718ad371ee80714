// A prompt should offer only the words that the seat could use as things stand.
import {
  equal,
  type List,
  present,
  type Question,
  type QuestionField,
  routinesOf,
  typeWords,
  type Value,
} from "@fight/lang";
import { RuleFault } from "../machine/faults.ts";
import type { AskedQuestion } from "./asked-question.ts";
import { questionView, type QuestionView } from "./describe.ts";
import { fieldsReadBy } from "./field-reads.ts";

type Phrase = Question["phrases"][number];

/** A phrase may be legal only beside others, as a dive may need a boost. This many other fields are tried at once. */
const MOST_CHANGES = 2;
/** Past this many answers, the search gives up and the phrase is offered. */
const MOST_TRIES = 400;

/** A few values that stand for all that the field takes. */
function samplesOf(asked: AskedQuestion, field: QuestionField): List {
  const { kind } = field.takes;
  if (kind === "text") return [""];
  if (kind === "one of") return asked.optionsOf(field);
  if (kind === "several of") return [[], ...asked.optionsOf(field).map((option) => [option])];
  const { min, max } = asked.endsOf(field);
  return (Number.isFinite(min) ? [min, min + 1, max] : [0, 1]).filter(
    (each) => Number.isFinite(each) && each <= max,
  );
}

/** Whether some legal answer has what the phrase sets, and something other than the default in each of its holes. */
function isUsable(asked: AskedQuestion, { sets, parts, passes, condition }: Phrase): boolean {
  const { fields, machine } = asked;
  if (condition && !asked.evaluate(condition)) return false;
  if (parts.some((part) => typeof part === "object" && part.names && isEmpty(asked.evaluate(part.names))))
    return false;
  // What a phrase sets of a choice is only a part of an answer, so it is enough that some option has that part.
  const ofChoices = sets.filter(({ field }) => present(fields[field]!.type).kind === "choice");
  if (passes || ofChoices.length > 0)
    return ofChoices.every(
      ({ field, value, argument }) =>
        field > 0 ||
        value === null ||
        asked
          .optionsOf(fields[0]!)
          .some((option) =>
            argument ? (option as List).slice(1).includes(value) : (option as List)[0] === value,
          ),
    );
  let tries = MOST_TRIES;
  // Fields that are not in `chosen` take their defaults. When the answer is refused, only a field that is to blame is changed.
  const search = (chosen: readonly (Value | undefined)[], changes: number): boolean => {
    if (--tries < 0) return true;
    const othersFor = (position: number, usual: Value | undefined): (Value | undefined)[][] =>
      samplesOf(asked, fields[position]!)
        .filter((value) => usual === undefined || !equal(value, usual, machine))
        .map((value) => chosen.with(position, value));
    const values: Value[] = [];
    for (const [position, field] of fields.entries()) {
      let value = chosen[position];
      if (value === undefined) {
        value = field.usual && asked.evaluate(field.usual);
        if (value === undefined || (parts.includes(position) && field.takes.kind === "number"))
          return othersFor(position, value).some((next) => search(next, changes));
      }
      values.push(asked.fill(position, value));
      const blamed = blamedAt(asked, position, value);
      if (!blamed) continue;
      return (
        changes < MOST_CHANGES &&
        [...blamed]
          .flatMap((each) => (chosen[each] === undefined ? othersFor(each, values[each]) : []))
          .some((next) => search(next, changes + 1))
      );
    }
    return true;
  };
  const given = fields.map((_, position) => sets.find(({ field }) => field === position)?.value);
  return asked.holdsAt(-1) && search(given, 0);
}

/** If the answer cannot go on from the field just filled, the fields that have a part in that. */
function blamedAt(asked: AskedQuestion, position: number, value: Value): Set<number> | undefined {
  const { question, fields } = asked;
  const isTaken = asked.takes(fields[position]!, value);
  const broken = question.requirements.find(
    ({ condition, lastField }) => isTaken && lastField === position && !asked.evaluate(condition),
  );
  if (isTaken && !broken) return undefined;
  const blamed = new Set(broken ? fieldsReadBy(question, broken.condition) : [position]);
  // A field's default and its options may follow from the fields above it.
  for (const each of blamed) {
    const { usual, takes } = fields[each]!;
    for (const routine of [...(usual ? [usual] : []), ...routinesOf(takes)])
      for (const above of fieldsReadBy(question, routine)) blamed.add(above);
  }
  return blamed;
}

const isEmpty = (names: Value): boolean => names === null || (Array.isArray(names) && names.length === 0);

const standIns = new WeakMap<Question, Map<Phrase, Phrase>>();

/** For each phrase, the first one that gives the same order under the same conditions. A game has many wordings for few orders. */
function standInsFor(question: Question): Map<Phrase, Phrase> {
  if (!standIns.has(question)) {
    const first = new Map<string, Phrase>();
    const pairs = question.phrases.map((phrase): [Phrase, Phrase] => {
      const { sets, parts, passes, condition } = phrase;
      const tests = [condition, ...parts.map((part) => (typeof part === "object" ? part.names : undefined))];
      const key = JSON.stringify([
        passes,
        sets.map(({ field, value, argument }) => [field, value, argument && typeWords(argument)]),
        parts.filter((part) => typeof part === "number"),
        tests.flatMap((test) => (test ? [test.span.file.path, test.span.start] : [])),
      ]);
      return [phrase, first.get(key) ?? first.set(key, phrase).get(key)!];
    });
    standIns.set(question, new Map(pairs));
  }
  return standIns.get(question)!;
}

export function usablePhrases(asked: AskedQuestion): Phrase[] {
  const [standIn, verdicts] = [standInsFor(asked.question), new Map<Phrase, boolean>()];
  const judged = (phrase: Phrase): boolean => {
    try {
      return asked.machine.aside(() => isUsable(asked, phrase));
    } catch (error) {
      if (error instanceof RuleFault) return true;
      throw error;
    }
  };
  return asked.question.phrases.filter((phrase) => {
    // A prompt says how to pass in its own way.
    if (phrase.passes) return false;
    const same = standIn.get(phrase)!;
    if (!verdicts.has(same)) verdicts.set(same, judged(same));
    return verdicts.get(same);
  });
}

/** The question without the phrases that cannot be used now, or the fields that only those phrases set. */
export function offeredView(asked: AskedQuestion): QuestionView {
  const { question } = asked;
  const usable = usablePhrases(asked);
  const view = questionView(asked, {}, usable);
  const isSetBy = (phrases: readonly Phrase[], name: string): boolean => {
    const position = question.fields.findIndex((field) => field.name === name);
    return phrases.some(
      ({ sets, parts }) => parts.includes(position) || sets.some(({ field }) => field === position),
    );
  };
  return {
    ...view,
    fields: view.fields.filter(
      ({ name, required }, position) =>
        position === 0 || required || isSetBy(usable, name) || !isSetBy(question.phrases, name),
    ),
    // Prompts show each row's first wording, and "extra turn" says more than "extra".
    phrases: view.phrases.map((row) => ({
      ...row,
      words: row.words.toSorted((a, b) => Number(b === row.means) - Number(a === row.means)),
    })),
  };
}
