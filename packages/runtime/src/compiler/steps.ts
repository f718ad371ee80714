import { type Narration, slots, STATE, type Step } from "@fight/lang";
import { itemAddedBy } from "../lower/growing.ts";
import { priceOf } from "../machine/prices.ts";
import { placeJs, valueJs, valuesJs, wrapped } from "./expressions.ts";
import { known } from "./facts.ts";
import { writeEach } from "./loops.ts";
import { FunctionWriter, GIVE_UP, type Js } from "./module.ts";

export function writeSteps(out: FunctionWriter, steps: readonly Step[]): void {
  for (const step of steps) writeStep(out, step);
}

function writeStep(out: FunctionWriter, step: Step): void {
  switch (step.kind) {
    case "mark":
      return step.mark.what === "line" ? undefined : out.line(`R[${step.mark.index}] = 1;`);
    case "set":
      return writeSet(out, step);
    case "store": {
      const [value, holder] = valuesJs(out, [step.value, step.target]) as [Js, Js];
      // JavaScript works out the place before the value, and the rules do the reverse.
      const kept = /^[tv]?\d+$/.test(holder) ? value : out.keep(value);
      return out.line(`${placeJs(step.field, holder)} = ${kept};`);
    }
    case "do":
      return out.line(`${valueJs(out, step.value)};`);
    case "if":
      return writeIf(out, step);
    case "for":
      return inLoop(out, () =>
        writeEach(out, step.source, step.local, step.body, () => writeTurn(out, step.body)),
      );
    case "while":
      return inLoop(out, () =>
        out.loop("for (;;)", priceOf([step]), () => {
          if (step.condition)
            out.line(`if (!${wrapped(valueJs(out, step.condition))}) break ${out.breakTo!};`);
          writeTurn(out, step.body);
        }),
      );
    case "break":
      return out.line(`break ${out.breakTo!};`);
    case "skip":
      return out.line(`break ${out.skipTo!};`);
    case "give":
      return out.line(step.value ? `return ${valueJs(out, step.value)};` : "return;");
    case "narrate":
      if (step.to && step.text && out.module.facts.start.game.program.toldField) {
        const to = out.keep(valueJs(out, step.to));
        return writeNarration(out, step.text, (text) => `remember(M, ${to}, ${text})`);
      }
      if (step.to) out.line(`${valueJs(out, step.to)};`);
      writeNarration(out, step.text);
      return step.how === "round"
        ? out.line(`H[${STATE + slots.state.round_number}] = ++M.rounds;`)
        : undefined;
    case "end": {
      const [side, ending] = step.winner
        ? valuesJs(out, [step.winner, step.ending])
        : ["null", valueJs(out, step.ending)];
      return out.line(
        `O = end(M, ${out.constant(step.result)}, ${side!}, ${ending!}, D === 0); E = true; return;`,
      );
    }
    case "eliminate": {
      const result = out.keep(`eliminate(M, ${valuesJs(out, [step.who, step.ending]).join(", ")})`);
      return out.line(`if (${result}) { O = decide(M, ${result}, D === 0); E = true; return; }`);
    }
    case "join": {
      const who = out.keep(valueJs(out, step.who));
      return out.line(
        `join(M, ${who}, ${valueJs(out, step.side)}, ${out.constant(step.role)}); settle(M, ${who});`,
      );
    }
    case "leave":
      return out.line(`leave(M, ${valueJs(out, step.who)});`);
    // The last three are only in examples.
    case "fail":
    case "settle":
    case "play":
    case "script":
      return out.line(`${GIVE_UP};`);
  }
}

/** Nobody listens, so a text is built only if building it rolls, asks or changes something. */
export function writeNarration(
  out: FunctionWriter,
  narration: Narration | undefined,
  use = (text: Js): Js => text,
): void {
  if (!narration?.matters) return;
  const { wordings } = narration;
  const turn =
    wordings.length > 1 ? out.keep(`M.takeTurn(${out.constant(narration)}) % ${wordings.length}`) : "0";
  wordings.forEach((wording, position) =>
    out.block(`if (${turn} === ${position})`, () => out.line(`${use(valueJs(out, wording))};`)),
  );
}

function writeSet(out: FunctionWriter, step: Step & { kind: "set" }): void {
  const [name, isAlone, item] = [out.nameOf(step.local), out.growing.get(step.local), itemAddedBy(step)];
  if (!isAlone) return out.line(`${name} = ${valueJs(out, step.value)};`);
  if (!item) return out.line(`${name} = ${valueJs(out, step.value)}; ${isAlone} = false;`);
  const added = out.keep(valueJs(out, item));
  out.line(
    `${name} = ${isAlone} ? pushed(M, ${name}, ${added}) : append(M, ${name}, ${added}); ${isAlone} = true;`,
  );
}

/** The branches stand one after another, since a long chain of `else if` would nest too deep for JavaScript to read. */
function writeIf(out: FunctionWriter, { branches, otherwise }: Step & { kind: "if" }): void {
  const done = out.label();
  out.block(`${done}:`, () => {
    for (const { condition, body } of branches) {
      const fixed = known(out, condition);
      if (fixed === true) return writeSteps(out, body);
      if (fixed === false) continue;
      out.block(`if (${valueJs(out, condition)})`, () => {
        writeSteps(out, body);
        out.line(`break ${done};`);
      });
    }
    writeSteps(out, otherwise);
  });
}

function inLoop(out: FunctionWriter, write: () => void): void {
  const outer = out.breakTo;
  out.block(`${(out.breakTo = out.label())}:`, write);
  out.breakTo = outer;
}

function writeTurn(out: FunctionWriter, body: readonly Step[]): void {
  const outer = out.skipTo;
  out.block(`${(out.skipTo = out.label())}:`, () => writeSteps(out, body));
  out.skipTo = outer;
}
