// A list of choices, as buttons. A choice with arguments, such as whom to attack, is picked in steps.
import { withoutRuling } from "@fight/documents";
import { capitalised, spaced } from "@fight/lang";
import type { FieldView } from "@fight/runtime";
import { ArrowLeft } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/controls.tsx";

type Option = NonNullable<FieldView["options"]>[number];

/** A longer menu gets a box to search it. */
const LONGEST_PLAIN = 12;
const MOST_SHOWN = 120;

const pathOf = ({ path, label }: Option): readonly string[] => path ?? [label];

/** The options that start with the steps taken so far, by their next step. */
function nextSteps(
  options: readonly Option[],
  taken: readonly string[],
): [step: string, options: Option[]][] {
  const steps = new Map<string, Option[]>();
  for (const option of options) {
    const path = pathOf(option);
    const step = path[taken.length] ?? option.label;
    if (taken.every((each, depth) => path[depth] === each))
      steps.set(step, [...(steps.get(step) ?? []), option]);
  }
  return [...steps];
}

interface ChoicesProps {
  readonly field: FieldView;
  /** The keyboard should start at the first of them. */
  readonly isFirst: boolean;
  readonly onPick: (option: Option) => void;
}

export function Choices({ field, isFirst, onPick }: ChoicesProps): VNode {
  const [sought, setSought] = useState("");
  const [taken, setTaken] = useState<readonly string[]>([]);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (taken.length > 0) list.current?.querySelector("button")?.focus();
  }, [taken]);
  const choiceCalled = (label?: string): NonNullable<FieldView["choices"]>[number] | undefined =>
    field.choices?.find((choice) => choice.label === label);
  const buttons = nextSteps(field.options ?? [], taken).map(([step, options]) => {
    const first = options[0]!;
    const rest = pathOf(first).slice(taken.length);
    // Where only one way is left, it is a single tap.
    const isLast =
      options.length === 1 || options.every((option) => pathOf(option).length <= taken.length + 1);
    const label = !isLast ? `${step}…` : taken.length === 0 ? first.label : rest.join(", ") || step;
    const doc =
      (taken.length === 0 && choiceCalled(step)?.doc) || (isLast && !first.path ? first.doc : undefined);
    return {
      label,
      doc,
      tap: () => (isLast ? onPick(first) : (setTaken([...taken, step]), setSought(""))),
    };
  });
  const ruledOut = taken.length === 0 ? (field.ruledOut ?? []) : [];
  const argument = choiceCalled(taken[0])?.arguments[taken.length - 1];
  const fitting = buttons.filter(({ label }) => label.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <>
      {taken.length > 0 && (
        <div class="row">
          <Button kind="quiet" icon={ArrowLeft} onClick={() => setTaken(taken.slice(0, -1))}>
            <span class="unseen">Back from </span>
            {capitalised(taken.join(", "))}
          </Button>
          {argument && <span class="muted">Which {spaced(argument)}?</span>}
        </div>
      )}
      {buttons.length > LONGEST_PLAIN && (
        <input
          type="search"
          aria-label="Find a choice"
          placeholder={`Find one of ${buttons.length}…`}
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      <div
        class={`choices scrolls${buttons.some(({ doc }) => doc) || ruledOut.length > 0 ? " explained" : ""}`}
        ref={list}
      >
        {fitting.slice(0, MOST_SHOWN).map(({ label, doc, tap }) => (
          <button type="button" class="choice" data-first={isFirst || undefined} onClick={tap}>
            {capitalised(label)}
            {doc && <small>{withoutRuling(doc).replaceAll("`", "")}</small>}
          </button>
        ))}
        {ruledOut.map(({ label, reason }) => (
          <button type="button" class="choice" aria-disabled="true">
            {capitalised(label)}
            <small>{reason}</small>
          </button>
        ))}
      </div>
    </>
  );
}
