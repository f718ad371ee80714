// The match as a conversation.
import { asTold, eventBlocks, ordinal, outcomeText } from "@fight/documents";
import { seatWords } from "@fight/host";
import { capitalised, printable } from "@fight/lang";
import { type LogEvent, type Outcome, REFEREE } from "@fight/runtime";
import { Lock, Trophy } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { Blocks } from "../ui/blocks.tsx";
import { Button } from "../ui/controls.tsx";
import { Avatar, sideColour } from "../ui/pieces.tsx";
import type { Cast } from "./cast.ts";
import { Roll } from "./dice.tsx";
import "./feed.css";
import { isUnsaid } from "./pace.ts";
import { type AnswerEvent, SentAnswer } from "./sent-answer.ts";

export const speakerName = (seat: string): string => (seat === REFEREE ? capitalised(seatWords(seat)) : seat);

function Speech({
  seat,
  topic,
  children,
}: {
  seat: string;
  topic?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <>
      <Avatar name={seat} />
      <div class="bubble">
        <span class="speaker">
          {speakerName(seat)}
          {topic && <span class="topic"> · {topic}</span>}
        </span>
        {children}
      </div>
    </>
  );
}

function Answer({ answer, prompt }: { answer: AnswerEvent; prompt?: string }): VNode {
  const { seat, text, passed, forced, changed, usual = "" } = answer;
  const reading = answer.reading || usual;
  const tags = [text !== "" && reading, forced && "the only choice", changed && "changed"].filter(Boolean);
  // A bare "Yes" or "12" means nothing without its question.
  const isBare = passed || /^(yes|no|[\d.,/-]*)$/.test(text || reading);
  return (
    <Speech seat={seat} topic={isBare ? (answer.prompt ?? prompt) : answer.label}>
      <p>{passed ? "Passes" : printable(text || capitalised(reading)) || "Nothing special"}</p>
      {tags.length > 0 && <p class="reading">{tags.join(" · ")}</p>}
    </Speech>
  );
}

function Result({ outcome }: { outcome: Outcome }): VNode {
  const { result, places } = outcome;
  return (
    <>
      {result === "win" && <Trophy aria-hidden size={28} />}
      <h2>{outcomeText(outcome)}</h2>
      {places.length > 2 && <p>{places.map(({ place, side }) => `${ordinal(place)} ${side}`).join(" · ")}</p>}
    </>
  );
}

function contentOf(event: LogEvent, prompt?: string): [kind: string, content: ComponentChildren] {
  switch (event.type) {
    case "answer":
      return ["move", <Answer answer={event} prompt={prompt} />];
    case "answered":
      return [
        "move sealed",
        <Speech seat={event.seat}>
          <p>Has answered in secret</p>
        </Speech>,
      ];
    case "remark":
      return [
        "move remark",
        <Speech seat={event.seat}>
          <p>{event.text}</p>
        </Speech>,
      ];
    case "say":
      return [event.hint ? "hint" : "commentary", <p>{printable(event.text)}</p>];
    case "roll":
      return ["dice", <Roll roll={event} />];
    case "round":
      return ["round", <h2>{event.text}</h2>];
    case "result":
    case "end":
      return ["result", <Result outcome={event} />];
    default:
      return [`aside ${event.type}`, <Blocks blocks={eventBlocks({ ...event, audience: "all" })} />];
  }
}

const actorOf = (event: LogEvent): string | null | undefined =>
  "seat" in event
    ? event.seat
    : event.type === "roll"
      ? event.who
      : event.type === "result"
        ? event.winner
        : undefined;

interface SaidProps {
  readonly event: LogEvent;
  readonly cast: Cast;
  readonly isNew?: boolean;
  /** For an answer, what was asked. */
  readonly prompt?: string;
}

export function Said({ event, cast, isNew, prompt }: SaidProps): VNode {
  const side = cast.sideOf.get(actorOf(event) ?? "");
  // An event never changes, so it is drawn once however long the match grows.
  return useMemo(() => {
    const [kind, content] = contentOf(event, prompt);
    const { audience } = event;
    const classes = ["said", kind, side !== undefined && side % 2 === 1 && "far", isNew && "new"];
    return (
      <div
        class={classes.filter(Boolean).join(" ")}
        style={side === undefined ? undefined : sideColour(side)}
      >
        {content}
        {audience !== "all" && (
          <p class="private">
            <Lock aria-hidden size={12} /> Private to {audience.join(", ")}
          </p>
        )}
      </div>
    );
  }, [event, side]);
}

/** A long match shows this many events, and more on request. */
const PAGE = 150;

/** The events that are worth telling, each with a key that stays the same when private ones come and go. */
function toTell(
  events: readonly LogEvent[],
): { event: LogEvent; key: string; count: number; prompt?: string }[] {
  const places = new Map<LogEvent, { key: string; count: number }>();
  const [prompts, answers] = [new Map<string, string>(), new Set<string>()];
  const turnOf = (event: LogEvent): string => ("question" in event ? `${event.id} ${event.seat}` : "");
  let [count, privateCount] = [0, 0];
  for (const event of events) {
    [count, privateCount] = event.audience === "all" ? [count + 1, 0] : [count, privateCount + 1];
    places.set(event, { key: `${count}.${privateCount}`, count });
    if (event.type === "ask") prompts.set(turnOf(event), event.prompt);
    if (event.type === "answer") answers.add(turnOf(event));
  }
  return asTold(events)
    .filter((event) => !isUnsaid(event) && !(event.type === "answered" && answers.has(turnOf(event))))
    .map((event) => ({ event, ...places.get(event)!, prompt: prompts.get(turnOf(event)) }));
}

/** It stands apart from the other events, so that the frame that answers a tap draws nothing else. */
function Sent({ cast }: { cast: Cast }): VNode | null {
  const event = useContext(SentAnswer).value;
  // A screen reader is told of the real event, which follows.
  return event ? (
    <div class="sent" aria-hidden>
      <Said {...{ event, cast }} />
    </div>
  ) : null;
}

export function Feed(props: {
  events: readonly LogEvent[];
  /** The seats that answer at this screen. */
  own: readonly string[];
  cast: Cast;
  title?: string;
  onTap?: () => void;
}): VNode {
  const { events, cast } = props;
  const [room, setRoom] = useState(PAGE);
  // What was there before, or what a hand-over draws again, must not tumble in as news does.
  const [old] = useState(() => events.filter(({ audience }) => audience === "all").length);
  const told = useMemo(() => toTell(events), [events]);
  const wasShownEarly = (event: LogEvent): boolean =>
    event.type === "answer" && props.own.includes(event.seat);
  const names = cast.sides.map(({ name }, side) => [
    side > 0 && <small> vs </small>,
    <span style={sideColour(side)}>{name}</span>,
  ]);
  return (
    <div class="feed" tabIndex={0} role="region" aria-label="What has happened" onClick={props.onTap}>
      <div>
        {told.length > room ? (
          <Button kind="quiet" onClick={() => setRoom(room * 4)}>
            Show what came before
          </Button>
        ) : (
          <div class="billing">
            <p class="eyebrow">{[cast.title, ...cast.variants].join(" · ")}</p>
            <p>{names.length > 0 ? names : props.title}</p>
          </div>
        )}
        <div role="log">
          {told.slice(-room).map(({ event, key, count, prompt }) => (
            <Said key={key} {...{ event, cast, prompt }} isNew={count > old && !wasShownEarly(event)} />
          ))}
        </div>
        <Sent cast={cast} />
      </div>
    </div>
  );
}
