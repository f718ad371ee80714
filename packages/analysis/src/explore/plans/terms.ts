// The things that a plan can look at. Each is an expression such as an author would write in a `strategy`, so the checker
// has the last word on whether the seat may know it.
import {
  constantOf,
  type Field,
  type Owner,
  present,
  type Program,
  type Question,
  type QuestionField,
  type Routine,
  spaced,
  textOf,
  type Type,
} from "@fight/lang";
import { itemTypeOf, membersOf } from "@fight/runtime";

export interface Wording {
  readonly text: string;
  /** The same for a reader. */
  readonly words: string;
}

export interface Term extends Wording {
  /** For a yes/no, how to say that it does not hold. */
  readonly not?: Wording;
  /** It is what the seat alone knows, or was asked with, and so is more likely to matter than most. */
  readonly isClue?: boolean;
  /** It can be an answer. Members and characters always can. */
  readonly isPick?: boolean;
  /** It would make a puzzling answer, even where it happens to be the right one. */
  readonly isOnlyForTests?: boolean;
}

/** A kind with more members than this gets no term for each. */
const MOST_MEMBERS = 40;

interface Holder {
  readonly owner: Owner;
  readonly path: string;
  /** Such as "your ", and "you are". */
  readonly whose: string;
  readonly is?: string;
  readonly has?: string;
  readonly isOwn?: boolean;
}

const holders: Holder[] = [
  { owner: "character", path: "you.", whose: "your ", is: "you are", has: "you have", isOwn: true },
  {
    owner: "side",
    path: "you.side.",
    whose: "your side's ",
    is: "your side is",
    has: "your side has",
    isOwn: true,
  },
  { owner: "state", path: "", whose: "" },
  {
    owner: "character",
    path: "you.opponent.",
    whose: "the opponent's ",
    is: "the opponent is",
    has: "the opponent has",
  },
  {
    owner: "side",
    path: "you.side.opponent.",
    whose: "the other side's ",
    is: "the other side is",
    has: "the other side has",
  },
];

function testOf(text: string, words: string, notText: string, notWords: string): Term {
  return { text, words, not: { text: notText, words: notWords } };
}

/** The terms that tell about a value of this type. */
function termsFor({ text, words }: Wording, whole: Type, depth = 0): Term[] {
  const type = present(whole);
  const isThere = testOf(
    `${text} is not nothing`,
    `${words} is not nothing`,
    `${text} is nothing`,
    `${words} is nothing`,
  );
  const among = (item: Type): Term[] =>
    item.kind === "member" && item.of.members.size <= MOST_MEMBERS
      ? membersOf(item.of).map(({ name, label }) =>
          testOf(
            `${name} in ${text}`,
            `${label} is among ${words}`,
            `${name} not in ${text}`,
            `${label} is not among ${words}`,
          ),
        )
      : [];
  const count = {
    text: `count(${text})`,
    words: `the number of ${words.endsWith("s") ? "" : "items in "}${words}`,
  };
  if (type.kind === "member") return [{ text, words }];
  if (type.kind === "character")
    return [
      { text, words },
      testOf(`${text} is you`, `you are ${words}`, `${text} is not you`, `you are not ${words}`),
    ];
  if (whole !== type)
    return [isThere, ...(type.kind === "number" ? [{ text: `(${text} otherwise 0)`, words }] : [])];
  switch (type.kind) {
    case "number":
      return [{ text, words }];
    case "boolean":
      return [testOf(text, `${words} is yes`, `not ${text}`, `${words} is no`)];
    case "list": {
      const ofNumbers = ["sum", "max", "last"].map((name) => ({
        text: `(${name}(${text}) otherwise 0)`,
        words: `the ${name === "max" ? "highest" : name} of ${words}`,
      }));
      const latest = {
        text: `(last(${text}) otherwise nothing)`,
        words: `the last of ${words}`,
        isOnlyForTests: true,
      };
      const { kind } = type.item;
      return [
        count,
        ...among(type.item),
        ...(kind === "number" ? ofNumbers : kind === "member" ? [latest] : []),
      ];
    }
    case "map": {
      const { key, value } = type;
      const keys =
        key.kind === "member" && value.kind === "number" ? membersOf(key.of).slice(0, MOST_MEMBERS) : [];
      const values = keys.map(({ name, label }) => ({
        text: `(${text}[${name}] otherwise 0)`,
        words: `${words} for ${label}`,
      }));
      return [count, ...among(key), ...values];
    }
    case "record":
      return depth > 1
        ? []
        : type.shape.fields.flatMap(({ name, type: own }) =>
            termsFor({ text: `${text}.${name}`, words: `the ${spaced(name)} of ${words}` }, own, depth + 1),
          );
    default:
      return [];
  }
}

function shownFields({ holders: all }: Program, owner: Owner): Field[] {
  return [...all[owner].fields.values()].filter(
    ({ storage, definition }) => storage !== "setting" && !definition.isHidden,
  );
}

function fieldTerms(program: Program, { owner, path, whose, is, has, isOwn }: Holder): Term[] {
  return shownFields(program, owner).flatMap(({ name, type, secret }): Term[] => {
    if (secret && !isOwn) return [];
    const [text, [, verb, rest = ""]] = [path + name, /^(is|has)_(.+)/.exec(name) ?? []];
    const opening = type.kind === "boolean" && (verb === "is" ? is : verb === "has" ? has : undefined);
    const denial =
      verb === "is" ? `${opening} not ${spaced(rest)}` : `${opening} no ${spaced(rest).replace(/^an? /, "")}`;
    const terms = opening
      ? [testOf(text, `${opening} ${spaced(rest)}`, `not ${text}`, denial)]
      : termsFor({ text, words: whose + spaced(name) }, type);
    return terms.map((term) => ({ ...term, isClue: secret, isPick: secret }));
  });
}

/** The text of an expression in the rules, on one line. */
function sourceOf(routine: Routine | undefined): string | undefined {
  const [step] = routine?.body ?? [];
  const text = step?.kind === "give" && step.value && !constantOf(routine!) ? textOf(step.value.span) : "#";
  return text.includes("#") ? undefined : text.replace(/\s*\n\s*/g, " ");
}

/** The text of the term for the top of a field's range. */
export function mostAllowed({ takes }: QuestionField): string | undefined {
  const most = takes.kind === "number" ? sourceOf(takes.max) : undefined;
  return most && `(${most})`;
}

const extremes = ["lowest", "highest"];

/** Ways to pick one of a field's options, or a number in its range. */
function pickTerms(program: Program, question: Question, field: QuestionField): Term[] {
  const { takes } = field;
  if (takes.kind === "text") return [];
  if (takes.kind === "number") {
    const [least, most] = [sourceOf(takes.min), mostAllowed(field)];
    return [
      ...(most ? [{ text: most, words: "as much as allowed" }] : []),
      ...(least ? [{ text: `(${least})`, words: "as little as allowed" }] : []),
      ...(most ? [{ text: `floor(${most} / 2)`, words: "half of what is allowed" }] : []),
    ];
  }
  const source = sourceOf(takes.options);
  const options = !question.isForm && takes.kind === "one of" ? "options" : source && `(${source})`;
  const type = itemTypeOf(field);
  if (!options || type.kind === "choice" || type.kind === "boolean") return [];
  if (takes.kind === "several of") return [{ text: options, words: "all that are allowed" }];
  const columns =
    type.kind === "member" ? [...type.of.columns].map(([name, column]) => ({ name, type: column.type })) : [];
  const parts =
    type.kind === "record"
      ? type.shape.fields
      : type.kind === "character"
        ? shownFields(program, "character")
        : columns;
  const points = shownFields(program, "character").filter(
    ({ type: own }) => own.kind === "map" && own.value.kind === "number",
  );
  const measures = [
    ...(type.kind === "number" ? [{ text: "one", words: "value" }] : []),
    ...parts.flatMap(({ name, type: own }) =>
      own.kind === "number" || (own.kind === "member" && type.kind === "record")
        ? { text: `one.${name}`, words: spaced(name) }
        : [],
    ),
    ...(type.kind === "member"
      ? points.map(({ name }) => ({
          text: `you.${name}[one] otherwise 0`,
          words: `${spaced(name)} of yours`,
        }))
      : []),
  ];
  return extremes.flatMap((end) =>
    measures.map(({ text, words }) => ({
      text: `(first(${end}(one in ${options}: ${text})) otherwise nothing)`,
      words: `the one with the ${end} ${words}`,
    })),
  );
}

/** With more than two fighters, a plan must be able to tell friends from foes, and pick among them. */
function crowdTerms(program: Program, fighters: number): Term[] {
  const groups = { foe: "fighters where it.side is not you.side", ally: "you.side.fighters" };
  const numbers = shownFields(program, "character").filter(
    ({ type, secret }) => type.kind === "number" && !secret,
  );
  const ofGroups = Object.entries(groups).flatMap(([who, list]) =>
    numbers.flatMap(({ name }) => {
      // Many games leave the beaten in the match with a number at 0, so those are left out.
      const standing = `(${list}) where it.${name} > 0`;
      return [
        ...extremes.map((end) => ({
          text: `(first(${end}(one in ${standing}: one.${name})) otherwise nothing)`,
          words: `the ${who} with the ${end} ${spaced(name)} above 0`,
        })),
        {
          text: `(min(one in ${standing}: one.${name}) otherwise 0)`,
          words: `the lowest ${spaced(name)} above 0 of any ${who}`,
        },
        {
          text: `count(${standing})`,
          words: `the number of ${who === "foe" ? "foes" : "allies"} with ${spaced(name)} above 0`,
        },
      ];
    }),
  );
  const seats = Array.from({ length: fighters }, (_, place) => ({
    text: `(fighters[${place + 1}] otherwise nothing)`,
    words: `fighter ${place + 1}`,
  }));
  return [{ text: "count(fighters)", words: "the number of fighters" }, ...ofGroups, ...seats];
}

const toldTerms: Term[] = [
  { text: '(last(told) otherwise "")', words: "the last thing that you were told", isClue: true },
  {
    text: '(told[count(told) - 1] otherwise "")',
    words: "the last thing but one that you were told",
    isClue: true,
  },
  { text: '(first(told) otherwise "")', words: "the first thing that you were told", isClue: true },
];

/** More than will serve, with the plainest first. Those that the checker refuses, or that never change, are dropped later. */
export function candidateTerms(
  program: Program,
  question: Question,
  fighters: number,
  hasTells: boolean,
): Term[] {
  const parameters = question.parameters.flatMap(({ definition: { name }, type }) =>
    termsFor({ text: name, words: `the ${spaced(name)}` }, type).map((term) => ({
      ...term,
      isClue: true,
      isPick: true,
    })),
  );
  const leads = shownFields(program, "character").flatMap(({ name, type, secret }) =>
    type.kind === "number" && !secret
      ? { text: `you.${name} - you.opponent.${name}`, words: `your lead in ${spaced(name)}` }
      : [],
  );
  return [
    { text: "you", words: "yourself" },
    { text: "you.opponent", words: "the opponent" },
    ...parameters,
    ...question.fields
      .flatMap((field) => pickTerms(program, question, field))
      .map((term) => ({ ...term, isPick: true })),
    ...holders.flatMap((holder) => fieldTerms(program, holder)),
    { text: "round_number", words: "the round" },
    testOf(
      "you.side is sides[1]",
      "you are on the first side",
      "you.side is not sides[1]",
      "you are not on the first side",
    ),
    ...leads,
    ...(fighters > 2 ? crowdTerms(program, fighters) : []),
    ...(hasTells ? toldTerms : []),
  ];
}
