// Each question gets code of its own to list, check and draw its answers. It follows the `questions` folder step for step,
// since the numbers that are drawn, and their order, are part of what a seed means.
import { type List, type Local, type NodeOf, type Question, type QuestionField, slots } from "@fight/lang";
import {
  isMenu,
  optionsJs,
  STEPS_BETWEEN_ANSWERS,
  writeAllows,
  writeDrawing,
  writeFew,
  writeListing,
} from "./answers.ts";
import { callJs, valuesJs } from "./expressions.ts";
import { known } from "./facts.ts";
import { FunctionWriter, GIVE_UP, type Js } from "./module.ts";

/** Keys for the functions of one question. */
const keys = new WeakMap<Question, Map<string, object>>();

function functionOf(
  out: FunctionWriter,
  question: Question,
  job: string,
  more: Local[],
  write: (own: FunctionWriter) => void,
): Js {
  if (!keys.has(question)) keys.set(question, new Map());
  const jobs = keys.get(question)!;
  if (!jobs.has(job)) jobs.set(job, {});
  return out.module.functionFor(out, jobs.get(job), [question.you, ...question.parameters, ...more], write);
}

/** The seat and the question's arguments, inside one of its functions. */
export function askedWith(out: FunctionWriter, question: Question): Js[] {
  return out.parameters.slice(0, 1 + question.parameters.length);
}

export function askJs(out: FunctionWriter, site: NodeOf<"ask">): Js {
  const { question, offer, manner, seats } = site;
  const isTextIdle = !!manner.briefly && !question.hasSecretAnswers;
  const mayBeForced = !offer && !manner.secretly;
  const answer = (seat: Js, args: readonly Js[]): Js => {
    const write = (own: FunctionWriter): void =>
      writeAnswering(own, question, offer, mayBeForced, isTextIdle);
    return `${functionOf(out, question, [offer, mayBeForced, isTextIdle].join(), [], write)}(${[seat, ...args].join(", ")})`;
  };
  const values = valuesJs(out, [...site.args, seats]);
  if (seats.type.kind !== "list")
    return out.using(values, (...names) => answer(names.at(-1)!, names.slice(0, -1)));

  const args = values.slice(0, -1).map((value) => out.keep(value));
  const fixed = known(out, seats) as List | undefined;
  if (fixed && !offer && fixed.length <= 4 && new Set(fixed).size === fixed.length)
    return out.keep(
      `new Mapping(${values.at(-1)!}, [${fixed.map((seat) => answer(out.constant(seat), args)).join(", ")}])`,
    );
  const [list, answers, position] = [
    out.keep(`distinct(${values.at(-1)!})`),
    out.keep("none"),
    out.temporary(),
  ];
  out.loop(`for (${position} = 0; ${position} < ${list}.length; ${position}++)`, 1, () =>
    out.line(`${answers} = pushed(M, ${answers}, ${answer(`${list}[${position}]`, args)});`),
  );
  return out.keep(offer ? `withoutPasses(${list}, ${answers})` : `new Mapping(${list}, ${answers})`);
}

/** A strategy's `options`, or its `allowed(…)`. */
export function legalJs(out: FunctionWriter, { question, asked, answer }: NodeOf<"legal">): Js {
  const values = valuesJs(out, [...asked, ...(answer ? [answer] : [])]);
  return answer ? allowsJs(out, question, values) : listJs(out, question, values);
}

function allowsJs(out: FunctionWriter, question: Question, values: readonly Js[]): Js {
  const answer: Local = { ...question.you };
  return `${functionOf(out, question, "allows", [answer], (own) => writeAllows(own, question, own.nameOf(answer)))}(${values.join(", ")})`;
}

function listJs(out: FunctionWriter, question: Question, values: readonly Js[]): Js {
  return `${functionOf(out, question, "list", [], (own) => writeListing(own, question))}(${values.join(", ")})`;
}

/** A function that gives one seat's answer, or `null` for a pass. */
function writeAnswering(
  out: FunctionWriter,
  question: Question,
  offer: boolean,
  mayBeForced: boolean,
  isTextIdle: boolean,
): void {
  const { facts, observer } = out.module;
  const { pilot } = facts;
  const asked = askedWith(out, question);
  const [seat, answer] = [asked[0]!, out.temporary()];
  const [field] = question.fields as [QuestionField];
  const isListed = !question.isForm && field.takes.kind === "one of";
  const menu = isMenu(question) ? out.keep(optionsJs(out, field)) : undefined;
  const few =
    menu ??
    out.keep(
      `${functionOf(out, question, `few ${String(isTextIdle)}`, [], (own) => writeFew(own, question, isTextIdle))}(${asked.join(", ")})`,
    );
  out.line(`if (${few}.length === 0) return ${offer ? "null" : GIVE_UP};`);
  if (mayBeForced) out.line(`if (${few}.length === 1) return ${few}[0];`);

  out.line(`if (--I < 0) ${GIVE_UP};`);
  const bot =
    facts.played.size === 1 ? String([...facts.played][0]) : out.keep(`H[${seat} + ${slots.character.bot}]`);
  for (const [position, { answers }] of facts.strategies) {
    const routine = answers.get(question);
    if (routine)
      out.line(
        `if (${bot} === ${position}) { G = bots; ${answer} = ${callJs(out, routine, asked)}; G = dice; }`,
      );
  }
  if (pilot)
    out.line(
      `if (${bot} === ${pilot.strategy}) ${answer} = ${out.constant(pilot.answererFor(question))}([${asked.join(", ")}], ${String(offer)});`,
    );
  out.block(`if (${answer} === undefined)`, () => {
    if (!isListed) return writeDrawing(out, question, offer, answer);
    const options = menu ?? out.keep(listJs(out, question, asked));
    const drawn = out.keep(`bots.below(${options}.length${offer ? " + 1" : ""})`);
    out.line(`${answer} = ${offer ? `${drawn} === ${options}.length ? null : ` : ""}${options}[${drawn}];`);
  });
  if ([...facts.strategies.values()].some(({ answers }) => answers.has(question)))
    out.line(
      `else if (${pilot ? `${bot} !== ${pilot.strategy} && ` : ""}${offer ? `${answer} !== null && ` : ""}!${allowsJs(out, question, [...asked, answer])}) ${GIVE_UP};`,
    );

  for (const position of observer ? facts.played : [])
    out.line(
      `if (${bot} === ${position}) ${out.constant(observer!.noterFor(question, position))}(${seat}, ${answer});`,
    );
  out.line(`S = ${STEPS_BETWEEN_ANSWERS}; return ${answer};`);
}
