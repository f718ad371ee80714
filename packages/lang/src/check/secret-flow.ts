// Warns when a secret ends up where everyone can see it: in a field that is not secret, or in a public prompt.
//
// It follows the value itself, through locals, lists, arithmetic and calls. What a secret only decides, through an `if`
// or a table, is how games are played, and is left alone. So is a secret that is said aloud before anyone is next asked.
import { childrenOf, withDescendants } from "../program/children.ts";
import { Effect, type Local, type Node, type NodeOf, type Routine, type Step } from "../program/code.ts";
import type { Field } from "../program/program.ts";
import type { Span } from "../source/source-file.ts";
import { Checker } from "./checker.ts";
import { components } from "./components.ts";

/** Where a value came from: a secret in words, or a parameter of the routine that is being read. */
type Source = { readonly words: string } | Local;
type Sources = readonly Source[];

interface Leak {
  readonly source: Source;
  readonly span: Span;
  /** Such as "`card`, which everyone can see". */
  readonly into: string;
  /** The field that it goes into, unless it goes into a prompt. */
  readonly field?: Field;
  /** The question's parameter that it goes into, unseen. That is no mistake, so it gets no warning. */
  readonly parameter?: Local;
}

/** What a routine does with its parameters and its own secrets. */
interface Flow {
  readonly gives: Source[];
  readonly says: Set<Source>;
  readonly leaks: Leak[];
}

const NONE: Sources = [];

export function checkSecretFlow(checker: Checker): void {
  let leaks = leaksIn(checker);
  const { files } = checker.rules.layers.at(-1)!;
  const shown = leaks.filter(({ parameter, span }) => !parameter && files.includes(span.file));
  for (const leak of shown) {
    const { source, span, into, field } = leak;
    if (shown.find((other) => other.source === source && other.span === span) === leak)
      checker.report("secret-shown", span, `This puts ${source.words} into ${into}.`, {
        hint: `${field ? "Start the field's line with `secret`" : "Ask `secretly`"}. If everyone is meant to see it, put it in \`revealed(…)\`.`,
      });
  }
  // The search for strong play must not read these, nor whatever they are copied into in turn.
  for (;;) {
    for (const { parameter } of leaks) if (parameter) parameter.holdsSecret = true;
    const fields = leaks.flatMap(({ field }) => (field && !field.holdsSecret ? field : []));
    if (fields.length === 0) return;
    for (const field of fields) field.holdsSecret = true;
    leaks = leaksIn(checker);
  }
}

function leaksIn(checker: Checker): (Leak & { source: { words: string } })[] {
  const flows = new Map<Routine, Flow>();
  const secretFields = new Map<Field, Source>();
  const calls = (routine: Routine): Routine[] =>
    checker.summaries.get(routine)!.calls.map((call) => call.routine);
  // Each routine is read after those that it calls. In a circle of calls, the first one read knows nothing of the others.
  for (const routine of components(checker.summaries.keys(), calls).flat()) {
    const { context } = checker.summaries.get(routine)!;
    if (context !== "example" && context !== "strategy")
      flows.set(routine, new FlowReader(checker, flows, secretFields).read(routine));
  }
  return [...flows.values()]
    .flatMap((flow) => flow.leaks)
    .flatMap(({ source, ...rest }) => ("words" in source ? { source, ...rest } : []));
}

class FlowReader {
  private readonly flow: Flow = { gives: [], says: new Set(), leaks: [] };
  private readonly locals = new Map<Local, Sources>();
  /** Leaks that can still be excused by saying the secret aloud. */
  private pending: Leak[] = [];

  constructor(
    private readonly checker: Checker,
    private readonly flows: ReadonlyMap<Routine, Flow>,
    private readonly secretFields: Map<Field, Source>,
  ) {}

  read(routine: Routine): Flow {
    for (const parameter of routine.parameters) this.locals.set(parameter, [parameter]);
    this.all(routine.body);
    this.settle();
    return this.flow;
  }

  private settle(): void {
    this.flow.leaks.push(...this.pending);
    this.pending = [];
  }

  private unsaid(sources: Sources): Sources {
    return sources.filter((source) => !this.flow.says.has(source));
  }

  private leak(sources: Sources, span: Span, into: string, field?: Field, parameter?: Local): void {
    const isSame = (leak: Leak): boolean =>
      leak.span === span && leak.field === field && leak.parameter === parameter;
    for (const source of this.unsaid(sources))
      if (!this.pending.some((leak) => leak.source === source && isSame(leak)))
        this.pending.push({ source, span, into, field, parameter });
  }

  private say(sources: Sources): void {
    for (const source of sources) this.flow.says.add(source);
    if (sources.length > 0) this.pending = this.pending.filter(({ source }) => !sources.includes(source));
  }

  private all(parts: readonly (Node | Step)[]): Sources {
    let found = NONE;
    for (const part of parts) {
      const sources = this.of(part);
      if (sources.length > 0) found = found.length === 0 ? sources : [...new Set([...found, ...sources])];
    }
    return found;
  }

  private of(part: Node | Step): Sources {
    const sources = this.within(part);
    return "isRevealed" in part && part.isRevealed ? NONE : sources;
  }

  private within(part: Node | Step): Sources {
    switch (part.kind) {
      case "constant":
      case "mark":
        return NONE;
      case "local":
        return this.locals.get(part.local) ?? NONE;
      case "field":
        this.of(part.target);
        if (!part.field.secret && !part.field.holdsSecret) return NONE;
        if (!this.secretFields.has(part.field))
          this.secretFields.set(part.field, { words: `the secret \`${part.field.name}\`` });
        return [this.secretFields.get(part.field)!];
      case "operation": {
        // A key or a place only says which item is meant, and a test only decides something.
        const [whole, ...others] = part.operands.map((operand) => this.of(operand));
        if (part.type.kind === "boolean") return NONE;
        return part.name === "lookUp" || part.name === "item"
          ? whole!
          : [...new Set([whole ?? NONE, ...others].flat())];
      }
      case "part":
      case "gather":
      case "text":
      case "otherwise":
      case "present":
      case "ranged":
      case "prose":
        return this.all(childrenOf(part));
      case "block":
        this.all(part.steps);
        return this.of(part.value);
      case "if":
        if ("branches" in part) break;
        this.of(part.condition);
        return this.all([part.then, part.otherwise]);
      case "loop":
      case "for": {
        const items = this.of(part.source);
        this.locals.set(part.local, items);
        const each = this.all([part.body].flat());
        return part.kind === "for" || part.type.kind === "boolean"
          ? NONE
          : part.mode === "each" && !part.then
            ? each
            : items;
      }
      case "shuffle":
        this.of(part.list);
        return [{ words: "the order of a shuffle" }];
      case "roll":
        this.all(childrenOf(part));
        return part.secretly ? [{ words: "a secret roll" }] : NONE;
      case "ask":
        return this.ask(part);
      case "call":
        return this.call(part);
      case "set":
        this.locals.set(part.local, [
          ...new Set([...(this.locals.get(part.local) ?? NONE), ...this.of(part.value)]),
        ]);
        return NONE;
      case "store": {
        const sources = this.of(part.value);
        if (!part.field.secret && part.field.name !== "")
          this.leak(sources, part.span, `\`${part.field.name}\`, which everyone can see`, part.field);
        return NONE;
      }
      case "give":
        this.flow.gives.push(...this.unsaid(this.all(childrenOf(part))));
        return NONE;
      case "narrate": {
        const sources = this.all(part.text?.wordings ?? []);
        if (part.to) return NONE;
        this.say(sources);
        // Saying the field that a secret was put into says the secret.
        for (const each of this.pending.length > 0 ? withDescendants(part.text?.wordings ?? []) : [])
          if (each.kind === "field")
            this.say(this.pending.filter(({ field }) => field === each.field).map(({ source }) => source));
        return NONE;
      }
      default:
    }
    this.all(childrenOf(part));
    return NONE;
  }

  private ask({ question, args, seats, manner, span }: NodeOf<"ask">): Sources {
    const inPrompt = question.prompt && this.checker.summaries.get(question.prompt)!.locals;
    const shown = manner.secretly ? undefined : inPrompt;
    const into = `the prompt of \`${question.name}\`, which everyone sees`;
    question.parameters.forEach((parameter, position) => {
      const sources = this.of(args[position]!);
      if (!inPrompt?.has(parameter)) this.leak(sources, span, into, undefined, parameter);
      else if (shown) this.leak(sources, span, into);
    });
    if (shown && question.hasSecretPrompt)
      this.leak(
        [{ words: "a secret" }],
        span,
        `the prompt of \`${question.name}\`, so only its seat is shown the prompt`,
      );
    this.of(seats);
    this.settle();
    return manner.secretly ? [{ words: "a secret answer" }] : NONE;
  }

  private call({ routine, args, span }: NodeOf<"call">): Sources {
    const given = args.map((arg) => this.of(arg));
    const flow = this.flows.get(routine);
    if (!flow) return NONE;
    const passed = (source: Source): Sources =>
      "words" in source ? NONE : (given[routine.parameters.indexOf(source)] ?? NONE);
    for (const { source, into, field, parameter } of flow.leaks)
      this.leak(passed(source), span, into, field, parameter);
    this.say([...flow.says].flatMap(passed));
    if (routine.effects & Effect.ask) this.settle();
    return [...new Set(flow.gives.flatMap((source) => ("words" in source ? [source] : passed(source))))];
  }
}
