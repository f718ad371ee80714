// An answer is drawn as soon as it is sent, as in a chat, so that a tap never waits for the rules or for a network.
import type { LogEvent, QuestionView } from "@fight/runtime";
import type { Prompt, QuestionPrompt } from "@fight/host";
import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";

export type AnswerEvent = LogEvent & { readonly type: "answer" };

export type Wording = Partial<Pick<AnswerEvent, "text" | "reading" | "usual" | "passed">>;

/** The answer that is on its way. Each view has its own, so it gives way in the frame that brings the real one. */
export const SentAnswer = createContext<Signal<AnswerEvent | undefined>>(signal());

/** The event that this answer will be, once it is taken. */
export function answerEvent(
  { id, isSecret }: Prompt & QuestionPrompt,
  { name, label, prompt }: QuestionView,
  seat: string,
  said: Wording,
): AnswerEvent {
  const about = { id: Number(id), question: name, label, prompt, seat };
  const plain = { text: "", reading: "", passed: false, forced: false, changed: false };
  return { type: "answer", audience: isSecret ? [seat] : "all", ...about, ...plain, ...said };
}
