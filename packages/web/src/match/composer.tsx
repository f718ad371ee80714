// An answer in the player's own words, with chips that show how it is read and can change that.
import {
  type Command,
  type Composed,
  type Composing,
  type Prompt,
  type QuestionPrompt,
  sameData,
} from "@fight/host";
import type { Data, QuestionView } from "@fight/runtime";
import { SendHorizontal } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/controls.tsx";
import { useKept } from "../ui/kept.ts";
import { FieldChips } from "./chips.tsx";
import type { MatchHome } from "./match-home.ts";
import { type Sending, Setback } from "./sending.tsx";
import { answerEvent, type Wording } from "./sent-answer.ts";

type Draft = Omit<Composing, "seat">;

/** Before anything has been read, every field is at its default. */
const unread = ({ fields }: QuestionView): Composed["fields"] =>
  fields.flatMap((field) => (field.required ? { ...field, refusals: [] } : []));

interface ComposerProps {
  readonly home: MatchHome;
  readonly prompt: Prompt & QuestionPrompt;
  readonly seat: string;
  readonly question: QuestionView;
  readonly sending: Sending;
  readonly children?: ComponentChildren;
}

export function Composer({ home, prompt, seat, question, sending, children }: ComposerProps): VNode {
  const [draft, setDraft] = useKept<Draft>(`${home.id}/${prompt.id}/${seat}`, { text: "", picked: {} });
  const [read, setRead] = useState<{ draft: Draft; composed: Composed }>();
  const [showsAll, setShowsAll] = useState(false);
  const seen = useRef(new Set<string>()).current;
  const reading = useRef<Promise<Composed | undefined>>(undefined);
  useLayoutEffect(() => {
    // If the reading fails, the line is sent as it is, and the error shows then.
    const latest = (reading.current = home.compose({ seat, ...draft }).catch(() => undefined));
    void latest.then((composed) => composed && reading.current === latest && setRead({ draft, composed }));
  }, [draft, question]);

  const change = (next: Draft): void => {
    sending.show(undefined);
    setDraft(next);
  };
  const send = async (command: Command, said?: Wording): Promise<void> => {
    if (await sending.send(command, said && answerEvent(prompt, question, seat, said))) setDraft(undefined);
  };
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const composed = await reading.current;
    if (composed && !composed.command) sending.show(composed.result);
    else await send(composed?.command ?? { type: "line", seat, text: draft.text }, composed?.wording);
  };
  const pick = (name: string, value: Data): void =>
    change({ ...draft, picked: { ...draft.picked, [name]: value } });

  // A tap always wins, so it shows at once. What follows from it shows when the reading comes back.
  const fields = (read?.composed.fields ?? unread(question)).map((field) =>
    Object.hasOwn(draft.picked, field.name) ? { ...field, value: draft.picked[field.name] } : field,
  );
  const result = read?.composed.result;
  const isTouched = read && (read.draft.text.trim() !== "" || Object.keys(read.draft.picked).length > 0);
  const isUnfinished = result?.verdict === "refused" && result.code === "incomplete";
  const prose = fields.find(({ takes }) => takes === "text");
  const hasRuledOut = fields.some(({ refusals }) => refusals.some(Boolean));
  const chosen = fields.flatMap(({ options, value, usual }) =>
    sameData(value, usual?.value)
      ? []
      : (options?.find((option) => sameData(option.value, value))?.doc ?? []),
  );
  const { takes, wanted } = question.fields[0]!;
  const isNumber = !question.isForm && takes === "number";
  return (
    <form class="composer" onSubmit={submit}>
      {!isNumber && (
        <div class="chips scrolls">
          {fields.map((field) => (
            <FieldChips
              key={field.name}
              {...{ field, showsAll, seen }}
              isProse={field === prose}
              onPick={(value) => pick(field.name, value)}
            />
          ))}
          {hasRuledOut && !showsAll && (
            <button
              type="button"
              class="chip ghost"
              aria-label="Show what is ruled out"
              title="Show what is ruled out"
              onClick={() => setShowsAll(true)}
            >
              …
            </button>
          )}
        </div>
      )}
      <Setback setback={sending.setback ?? (isTouched && !isUnfinished ? result : undefined)} send={send} />
      {!sending.setback &&
        isTouched &&
        (result?.verdict === "taken" || isUnfinished) &&
        chosen.length > 0 && <p class="explanation">{chosen[0]}</p>}
      <div class="line">
        <input
          aria-label={`${seat}'s answer`}
          placeholder={isNumber ? wanted : prose ? "Say it in your own words…" : "Tap, or type it…"}
          inputMode={isNumber ? "decimal" : undefined}
          enterKeyHint="send"
          autocomplete="off"
          data-first
          value={draft.text}
          onInput={(event) => change({ ...draft, text: event.currentTarget.value })}
        />
        {children}
        <Button kind="primary" type="submit" icon={SendHorizontal} label="Send" />
      </div>
    </form>
  );
}
