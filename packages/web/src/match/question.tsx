// The open question, as one seat is asked it.
import { proseBlocks, withoutRuling } from "@fight/documents";
import { type Prompt, type QuestionPrompt } from "@fight/host";

import type { Data, QuestionView } from "@fight/runtime";
import { CircleHelp, Keyboard, Lock } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Blocks } from "../ui/blocks.tsx";
import { Button, Dialog } from "../ui/controls.tsx";
import { Choices } from "./choices.tsx";
import { Composer } from "./composer.tsx";
import { speakerName } from "./feed.tsx";
import type { MatchHome } from "./match-home.ts";
import { Setback, useSending } from "./sending.tsx";
import { answerEvent, type Wording } from "./sent-answer.ts";

export function Phrases({ phrases }: Pick<QuestionView, "phrases">): VNode {
  const rows = phrases.map(({ words, means, doc }) => [words.join(", "), withoutRuling(doc ?? "") || means]);
  return (
    <Blocks blocks={rows.length > 0 ? [{ kind: "table", head: ["You can write", "It means"], rows }] : []} />
  );
}

function Help({ question, onClose }: { question: QuestionView; onClose: () => void }): VNode {
  const explained = question.fields.flatMap(({ options = [] }) => options.filter(({ doc }) => doc));
  const rows = explained.map(({ label, doc }) => [label, withoutRuling(doc!)]);
  return (
    <Dialog title="How to answer" onClose={onClose}>
      <Blocks blocks={proseBlocks(question.doc)} />
      {rows.length > 0 && <Blocks blocks={[{ kind: "table", head: ["Choice", "What it does"], rows }]} />}
      <Phrases phrases={question.phrases} />
    </Dialog>
  );
}

interface QuestionProps {
  readonly home: MatchHome;
  readonly prompt: Prompt & QuestionPrompt;
  readonly seat: string;
  readonly question: QuestionView;
}

export function Question({ home, prompt, seat, question }: QuestionProps): VNode {
  const sending = useSending(home, prompt.id);
  const [isTyping, setTyping] = useState(false);
  const [showsHelp, setShowsHelp] = useState(false);
  const isMenu = !question.isForm && question.fields[0]!.takes === "one of";
  const answer = (value: Data, said: Wording): void =>
    void sending.send({ type: "answer", seat, value }, answerEvent(prompt, question, seat, said));
  // At one device nobody is kept waiting, so a chance to react has no clock. One tap lets it go by for everybody.
  const pass =
    prompt.isBrief && home.handOver ? (
      <Button kind="primary" onClick={() => void sending.send({ type: "continue" })}>
        Let it go
      </Button>
    ) : (
      prompt.isOffer && <Button onClick={() => answer(null, { passed: true })}>Pass</Button>
    );
  return (
    <>
      <div class="asked">
        <p role="status">
          <strong>{speakerName(seat)}</strong>
          {prompt.isSecret && (
            <span class="badge secret">
              <Lock aria-hidden size={12} />
              in secret
            </span>
          )}{" "}
          {question.prompt}
        </p>
        {isMenu && (
          <Button
            kind="quiet"
            icon={Keyboard}
            label={isTyping ? "Pick from the list" : "Type it instead"}
            onClick={() => setTyping(!isTyping)}
          />
        )}
        {(question.doc || question.phrases.length > 0) && (
          <Button kind="quiet" icon={CircleHelp} label="How to answer" onClick={() => setShowsHelp(true)} />
        )}
      </div>
      {isMenu && !isTyping ? (
        <>
          <Choices
            isFirst={!prompt.isBrief}
            field={question.fields[0]!}
            onPick={({ value, label }) => answer(value, { reading: label })}
          />
          {pass}
          <Setback {...sending} />
        </>
      ) : (
        <Composer {...{ home, prompt, seat, question, sending }}>{pass}</Composer>
      )}
      {showsHelp && <Help question={question} onClose={() => setShowsHelp(false)} />}
    </>
  );
}
