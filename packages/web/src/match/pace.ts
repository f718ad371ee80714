// Lets new events out one at a time, at a speed that can be read.
import type { LogEvent } from "@fight/runtime";
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { inStorage } from "../ui/kept.ts";

const KEY = "fight.pace.1";
const slowness = { steady: 1, quick: 0.4, instant: 0 };
export type Pace = keyof typeof slowness;

const stored = inStorage(() => localStorage.getItem(KEY)) ?? "";
const usual = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "steady";
export const pace = signal<Pace>(Object.hasOwn(slowness, stored) ? (stored as Pace) : usual);

export function setPace(chosen: Pace): void {
  pace.value = chosen;
  inStorage(() => localStorage.setItem(KEY, chosen));
}

/** What the conversation leaves out: the dock shows the question, and the menu has the proofs of fair dice. */
export const isUnsaid = (event: LogEvent): boolean =>
  /^(ask|start|dice|commitment|reveal|receipt)$/.test(event.type) ||
  (event.type === "pause" && event.text === "") ||
  // Only an abandoned match has had no result to announce.
  (event.type === "end" && event.result !== "abandoned");

/** How long an event has the stage to itself, in milliseconds. */
function readingTime(event: LogEvent): number {
  if (event.type === "roll") return 700;
  return event.type === "say" || event.type === "remark" ? Math.min(1400, 250 + 14 * event.text.length) : 400;
}

/** Public events are counted, because the private ones change when the device is handed over. */
const isBeat = (event: LogEvent): boolean =>
  event.audience === "all" &&
  !isUnsaid(event) &&
  event.type !== "answered" &&
  !(event.type === "say" && event.hint);

export interface Paced {
  readonly shown: readonly LogEvent[];
  readonly isBehind: boolean;
  skip(): void;
}

/** `from` says whether the events that are there at first are new, and "never" shows all at once. */
export function usePace(events: readonly LogEvent[], from: "start" | "now" | "never"): Paced {
  const beats = events.flatMap((event, position) => (isBeat(event) ? position : []));
  // This many beats have had their time. The next one is on the stage.
  const [done, setDone] = useState(from === "start" ? 0 : beats.length);
  const factor = from === "never" ? 0 : slowness[pace.value];
  const isBehind = factor > 0 && done < beats.length - 1;
  useEffect(() => {
    if (!isBehind) return setDone(beats.length);
    const timer = setTimeout(() => setDone(done + 1), factor * readingTime(events[beats[done]!]!));
    return () => clearTimeout(timer);
  }, [done, beats.length, factor]);
  return {
    shown: isBehind ? events.slice(0, beats[done + 1]) : events,
    isBehind,
    skip: () => setDone(beats.length),
  };
}
