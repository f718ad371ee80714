// A plan as rules that can be run.
import { constantOf, type List, present, type Program, quotedText, type Type, type Value } from "@fight/lang";
import { type Data, type Fields, isFields, isLasting, membersOf } from "@fight/runtime";
import { slotsOf, valueWords } from "./heads.ts";
import type { Line, Recipe, Test } from "./plan.ts";
import { type Probe, type ProbedQuestion, unusedName } from "./probe.ts";

/** Whether the line's answer needs no test that it is allowed. */
export function isAlwaysLegal({ question, mayPass }: ProbedQuestion, { answer }: Line): boolean {
  if (!("value" in answer)) return false;
  if (answer.value === null) return mayPass;
  const { takes } = question.fields[0]!;
  const options = takes.kind === "one of" && question.requirements.length === 0 && constantOf(takes.options);
  return !!options && (options.value as List).includes(answer.value);
}

/** A member's bare name, unless something nearer has the same. */
function memberText(
  { holders, endings }: Program,
  { question }: ProbedQuestion,
  type: Type & { kind: "member" },
  index: number,
): string {
  const { name } = membersOf(type.of)[index]!;
  const isTaken =
    holders.state.fields.has(name) || question.parameters.some(({ definition }) => definition.name === name);
  return isTaken && type.of !== endings ? `${type.of.name}.${name}` : name;
}

class AnswerWriter {
  /** The local that holds each term that an answer is made of. */
  private readonly locals = new Map<string, string>();

  constructor(
    private readonly program: Program,
    private readonly probed: ProbedQuestion,
  ) {}

  write(lines: readonly Line[]): string[] {
    const sure = lines.findIndex((line) => line.tests.length === 0 && isAlwaysLegal(this.probed, line));
    const steps = lines.slice(0, sure < 0 ? undefined : sure + 1).flatMap((line) => this.line(line));
    return [
      ...Array.from(
        this.locals,
        ([text, name]) => `let ${name} = ${text.replace(/^\((.* otherwise nothing)\)$/, "$1")}`,
      ),
      ...steps,
    ];
  }

  private line(line: Line): string[] {
    const { tests, answer } = line;
    const conditions = tests.map((test) => this.test(test));
    const text = this.recipe(answer, this.probed.question.answer, "pick", conditions);
    if (!isAlwaysLegal(this.probed, line)) conditions.push(`allowed(${text})`);
    if (conditions.length === 0) return [`give ${text}`];
    const short = `if ${conditions.join(" and ")}: give ${text}`;
    return short.length <= 76 ? [short] : [`if ${conditions.join(" and ")}`, `  give ${text}`];
  }

  private value(value: Value, whole: Type): string {
    const type = present(whole);
    if (value === null) return "nothing";
    if (type.kind === "member") return memberText(this.program, this.probed, type, value as number);
    if (type.kind === "text") return quotedText(value as string);
    if (type.kind === "list")
      return `[${(value as List).map((item) => this.value(item, type.item)).join(", ")}]`;
    if (type.kind !== "record") return valueWords(value, type);
    const fields = type.shape.fields.map(
      (field, slot) => `${field.name}: ${this.value((value as List)[slot]!, field.type)}`,
    );
    return `${type.shape.name}(${fields.join(", ")})`;
  }

  private test(test: Test): string {
    if ("sides" in test) return `roll d${test.sides} <= ${test.upTo}`;
    const { text, not, type } = this.probed.terms.get(test.term)!;
    if (not) return test.value ? text : not.text;
    const value = this.value(test.value, type);
    if (test.is === "saying") return `${value} in ${text}`;
    return `${text} ${{ equal: "is", other: "is not", "at least": ">=", "at most": "<=" }[test.is]} ${value}`;
  }

  /** A term that may be nothing adds its test to `conditions`. */
  private recipe(recipe: Recipe, whole: Type, name: string, conditions: string[]): string {
    if ("value" in recipe) return this.value(recipe.value, whole);
    if ("term" in recipe) {
      const { text, type } = this.probed.terms.get(recipe.term)!;
      if (type.kind !== "optional") return text.replace(/^\(([\w.]+)\)$/, "$1");
      if (!this.locals.has(text))
        this.locals.set(
          text,
          unusedName(`best_${name}`, (each) => [...this.locals.values()].includes(each)),
        );
      conditions.push(`${this.locals.get(text)!} is not nothing`);
      return this.locals.get(text)!;
    }
    const type = present(whole);
    const { question } = this.probed;
    const parts = slotsOf(recipe, question, type).flatMap((slot, position) => {
      const part = recipe.parts[position];
      return part ? `${slot.name}: ${this.recipe(part, slot.type, slot.name, conditions)}` : [];
    });
    if (type.kind !== "choice") return `${question.name}(${parts.join(", ")})`;
    const option = type.of.options[recipe.option!]!.name;
    return parts.length > 0 ? `${option}(${parts.join(", ")})` : option;
  }
}

function byQuestion({ questions }: Probe, lines: readonly Line[]): [ProbedQuestion, Line[]][] {
  return [...questions]
    .map(([name, probed]): [ProbedQuestion, Line[]] => [
      probed,
      lines.filter(({ question }) => question === name),
    ])
    .filter(([, own]) => own.length > 0);
}

export function strategyLines(probe: Probe, name: string, lines: readonly Line[]): string[] {
  const { program } = probe.game;
  const answers = byQuestion(probe, lines).flatMap(([probed, own]) => [
    `  answer ${probed.question.name}`,
    ...new AnswerWriter(program, probed).write(own).map((step) => `    ${step}`),
  ]);
  // A strategy needs a line under it, even one that leaves everything to chance.
  const idle = [...probe.questions.keys()]
    .slice(0, 1)
    .flatMap((question) => [`  answer ${question}`, "    nothing"]);
  return [
    `${program.strategies.has(name) ? "replace " : ""}strategy ${name}`,
    ...(answers.length > 0 ? answers : idle),
  ];
}

/** Gives nothing for a value that names someone, who may not be in the match. */
export function dataText(data: Data, whole: Type): string | undefined {
  const type = present(whole);
  const joined = (opening: string, parts: (string | undefined)[], closing: string): string | undefined =>
    parts.includes(undefined) ? undefined : opening + parts.join(", ") + closing;
  const pair = (key: string | undefined, value: string | undefined): string | undefined =>
    key && value && `${key}: ${value}`;
  if (data === null) return "nothing";
  switch (type.kind) {
    case "boolean":
      return data ? "yes" : "no";
    case "number":
      return type.isDay ? undefined : String(data);
    case "member":
    case "dice":
      return String(data);
    case "text":
      return quotedText(data as string);
    case "list":
      return joined(
        "[",
        (data as Data[]).map((item) => dataText(item, type.item)),
        "]",
      );
    case "map": {
      const pairs = (isFields(data) ? Object.entries(data) : data) as [Data, Data][];
      return joined(
        "{",
        pairs.map(([key, value]) => pair(dataText(key, type.key), dataText(value, type.value))),
        "}",
      );
    }
    case "record":
      return joined(
        `${type.shape.name}(`,
        type.shape.fields.map((field) =>
          pair(field.name, dataText((data as Fields)[field.name]!, field.type)),
        ),
        ")",
      );
    default:
      return undefined;
  }
}

/** A `kept` field is written only where it differs from its default. */
export function sampleLines(program: Program, name: string, fields: Fields): string[] {
  const values = [...program.holders.character.fields.values()].filter(isLasting).flatMap((field) => {
    const data = fields[field.name];
    const usual = field.storage === "kept" && field.value ? constantOf(field.value)?.value : undefined;
    const isUsual = usual !== undefined && JSON.stringify(usual) === JSON.stringify(data);
    const text =
      data === undefined || isUsual || field.name === "name" ? undefined : dataText(data, field.type);
    return text === undefined ? [] : `  ${field.name} ${text}`;
  });
  return [`${program.samples.has(name) ? "replace " : ""}sample ${name}`, ...values];
}
