// Sends a command, and shows why if it is not taken.
import type { Command, Result, Taken } from "@fight/host";
import { capitalised } from "@fight/lang";
import type { VNode } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { MatchHome } from "./match-home.ts";
import { type AnswerEvent, SentAnswer } from "./sent-answer.ts";

/** Settles once the screen has been drawn. A hidden tab draws nothing, so it does not wait long. */
const nextPaint = (): Promise<void> =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });

export interface Sending {
  /** Gives nothing unless it was taken. While one command is on its way, another is dropped. `shown` is drawn meanwhile. */
  send(command: Command, shown?: AnswerEvent): Promise<Taken | undefined>;
  /** Why the last one was not. */
  readonly setback?: Result | Error;
  show(setback: Result | undefined): void;
}

export function useSending(home: Pick<MatchHome, "send">, promptId?: string): Sending {
  const [setback, setSetback] = useState<Result | Error>();
  const isBusy = useRef(false);
  const sent = useContext(SentAnswer);
  async function send(command: Command, shown?: AnswerEvent): Promise<Taken | undefined> {
    if (isBusy.current) return undefined;
    isBusy.current = true;
    sent.value = shown;
    if (shown) await nextPaint();
    const result = await home.send(promptId, command).catch((error: Error) => error);
    const isTaken = "verdict" in result && result.verdict === "taken";
    isBusy.current = false;
    sent.value = undefined;
    setSetback(isTaken ? undefined : result);
    return isTaken ? result : undefined;
  }
  return { send, setback, show: setSetback };
}

/** A refusal's reason, or the readings of a doubtful line to pick from. */
export function Setback({
  setback,
  send,
}: {
  setback?: Result | Error;
  send: (command: Command) => unknown;
}): VNode | null {
  if (!setback || ("verdict" in setback && setback.verdict === "taken")) return null;
  if (!("verdict" in setback && setback.verdict === "unsure"))
    return (
      <p class="fault" role="alert">
        {"verdict" in setback ? setback.reason : setback.message}
      </p>
    );
  return (
    <div class="doubt" role="group" aria-label="What did you mean?">
      <p role="status">{setback.reason}</p>
      <div class="choices">
        {setback.choices.map(
          ({ reading, command }) =>
            command.type !== "screen" && (
              <button type="button" class="choice" onClick={() => send(command)}>
                {capitalised(reading)}
              </button>
            ),
        )}
      </div>
    </div>
  );
}
