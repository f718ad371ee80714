// The ways in which a plan could do without each choice that it makes, or could make each that it does not.
import type { Chance } from "../chance.ts";
import { distinct, type Line, type Plan, type Recipe } from "../plans/plan.ts";
import { plainLines } from "./climb.ts";
import { momentsOf } from "./moments.ts";
import { type Choice, type Matchup, scoreOf } from "./score.ts";
import type { Workshop } from "./workshop.ts";

export interface Trial extends Pick<Choice, "question" | "words"> {
  /** The plan makes this choice, and `plans` do not. Otherwise it is the other way round. */
  readonly isUsed: boolean;
  readonly plans: readonly Plan[];
}

const MATCHES_WATCHED = 200;

/** Gives nothing where the two cannot be one answer. */
function joined(own: Recipe, added: Recipe): Recipe | undefined {
  if (!("parts" in own) || !("parts" in added) || own.option !== undefined) return undefined;
  return { parts: own.parts.map((part, position) => added.parts[position] ?? part) };
}

/** The lines without those that make the choice, and with each field of theirs in turn left at its default. */
function without({ survey }: Workshop, lines: readonly Line[], choice: Choice): Line[][] {
  const { fields, isForm } = survey.questions.get(choice.question)!.probed.question;
  const plainer = (field: number): Line[] =>
    lines.map((line, position) =>
      choice.lines.includes(position) && "parts" in line.answer
        ? { ...line, answer: { parts: line.answer.parts.with(field, null) } }
        : line,
    );
  return distinct([
    lines.filter((_, position) => !choice.lines.includes(position)),
    ...fields.flatMap(({ usual }, field) => (isForm && usual ? [plainer(field)] : [])),
  ]);
}

/** The lines with this one before them all, after them all, and with its answer added to each of theirs. */
function including(lines: readonly Line[], added: Line): Line[][] {
  const besides = lines.flatMap((own): Line[] => {
    const answer = own.question === added.question ? joined(own.answer, added.answer) : undefined;
    return answer ? [{ ...own, answer }, own] : [own];
  });
  return [[added, ...lines], [...lines, added], ...(besides.length > lines.length ? [besides] : [])];
}

/** Of the first side's plan. */
export function trialsOfChoices(workshop: Workshop, { contenders }: Matchup, chance: Chance): Trial[] {
  const [plan, first] = [contenders[0] as Plan, chance.block()];
  const heard = (lines: readonly Line[]): readonly Choice[] =>
    scoreOf(workshop, { contenders: contenders.with(0, { ...plan, lines }) }, first, MATCHES_WATCHED)
      .choices[0]!;
  const isAmong = (choices: readonly Choice[], { question, words }: Choice): boolean =>
    choices.some((each) => each.question === question && each.words === words);
  const trial = (choice: Choice, isUsed: boolean, ways: Line[][]): Trial => ({
    question: choice.question,
    words: choice.words,
    isUsed,
    plans: ways
      .filter((lines) => isAmong(heard(lines), choice) !== isUsed)
      .map((lines) => ({ ...plan, lines })),
  });
  const used = heard(plan.lines);
  const unused = plainLines(momentsOf(workshop, contenders, 0, MATCHES_WATCHED, chance)).flatMap(
    ({ line }) => {
      const added = heard([line, ...plan.lines]).filter(
        (choice) => choice.lines.includes(0) && !isAmong(used, choice),
      );
      return added.length === 1 ? trial(added[0]!, false, including(plan.lines, line)) : [];
    },
  );
  const all = [
    ...used.map((choice) => trial(choice, true, without(workshop, plan.lines, choice))),
    ...unused,
  ];
  return distinct(
    all.filter(({ plans }) => plans.length > 0),
    ({ question, words }) => `${question} ${words}`,
  );
}
