// One match, as one viewer sees it. It knows no game, and does not know where the match is hosted.
import { outcomeText } from "@fight/documents";
import type { SeatView } from "@fight/host";
import type { LogEvent, StatusLine } from "@fight/runtime";
import { signal } from "@preact/signals";
import { ArrowLeft, ChevronsRight, Menu } from "lucide-preact";
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Dialog } from "../ui/controls.tsx";
import { sideColour } from "../ui/pieces.tsx";
import { castOf } from "./cast.ts";
import { Fairness, Keepsakes, OwnSheets, PaceChoice } from "./details.tsx";
import "./dock.css";
import { askOf, Countdown, secretSeat, Turn } from "./dock.tsx";
import { Feed } from "./feed.tsx";
import { Curtain, PrivateText } from "./hand-over.tsx";
import type { MatchHome, Sharing } from "./match-home.ts";
import "./match-screen.css";
import { usePace } from "./pace.ts";
import { Scoreboard } from "./scoreboard.tsx";
import { type AnswerEvent, SentAnswer } from "./sent-answer.ts";
import { Tools } from "./tools.tsx";

export interface MatchScreenProps {
  /** With every event from the start. */
  readonly view: SeatView;
  /** Without one, the match can only be watched. */
  readonly home?: MatchHome;
  readonly sharing?: Sharing;
  /** Which events are told at a readable pace: all from the start, those that come from now on, or none. */
  readonly paced?: "start" | "now" | "never";
  /** In place of the round. */
  readonly title?: string;
  /** Where the arrow at the top leads. */
  readonly backTo?: string;
  readonly onLog?: () => void;
  /** More for the side panel of a wide screen, and for the menu of a narrow one. */
  readonly beside?: ComponentChildren;
  /** What to offer once it is over, such as a rematch. */
  readonly children?: ComponentChildren;
}

/** How things stood when the last of these events was told. */
const statusAt = (events: readonly LogEvent[]): readonly StatusLine[] | undefined =>
  events.findLast((event) => event.type === "round")?.status;

/** When a control gives way to the next, the keyboard goes to that one. It is never taken from anything else. */
function useFollowingFocus(turn: string): RefObject<HTMLDivElement | null> {
  const dock = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // On a phone, the focus would bring up a keyboard that hides what has just happened.
    if (document.activeElement !== document.body || matchMedia("(pointer: coarse)").matches) return;
    const first = (selector: string): HTMLElement | null | undefined => dock.current?.querySelector(selector);
    (first("[data-first]") ?? first(".button.primary"))?.focus({ preventScroll: true });
  }, [turn]);
  return dock;
}

export function MatchScreen(props: MatchScreenProps): VNode {
  const sent = useMemo(() => signal<AnswerEvent>(), [props.view]);
  return (
    <SentAnswer.Provider value={sent}>
      <Screen {...props} />
    </SentAnswer.Provider>
  );
}

function Screen(props: MatchScreenProps): VNode {
  const { view, home, sharing, paced = "now", backTo, onLog } = props;
  const { shown, isBehind, skip } = usePace(view.events, paced);
  const cast = useMemo(() => castOf(shown), [shown]);
  const [showsMenu, setShowsMenu] = useState(false);
  const prompt = isBehind ? undefined : view.prompt;
  const [ask, secret] = [askOf(prompt, sharing), secretSeat(prompt, sharing)];

  // While events are being told, the scoreboard must not give away where they lead, nor go back on what it showed.
  const settled = useRef({
    status: paced === "start" ? [] : view.status,
    told: paced === "start" ? 0 : view.events.length,
  });
  if (!isBehind) settled.current = { status: view.status, told: view.events.length };
  const status = statusAt(shown.slice(settled.current.told)) ?? settled.current.status;

  // The blank screen comes when one player has finished with a secret, and another is due to answer the same question.
  const [leftCurtain, setLeftCurtain] = useState<SeatView>();
  const lastAlone = useRef<string>(undefined);
  if (sharing?.reader !== undefined) lastAlone.current = `${view.prompt?.id}`;
  const hasCurtain = secret !== undefined && lastAlone.current === prompt?.id && leftCurtain !== view;

  const dock = useFollowingFocus([prompt?.id, ask?.seat, isBehind, sharing?.reader].join());
  const round = shown.findLast((event) => event.type === "round")?.text;
  const hold = prompt?.kind === "question" && prompt.isBrief && ask ? () => home?.hold?.() : undefined;
  const isOver = !isBehind && !view.prompt;
  const isMatch = cast.sides.length > 0;
  if (hasCurtain)
    return (
      <div class="match" ref={dock}>
        <Curtain seat={secret} home={home!} onLeave={() => setLeftCurtain(view)} />
      </div>
    );
  return (
    <div
      class={`match${props.beside || (isMatch && view.own.some(({ fields }) => fields.length > 0)) ? " with-sheets" : ""}`}
    >
      {" "}
      <div class="stage">
        <div class="match-bar">
          {backTo && <Button kind="quiet" icon={ArrowLeft} label="Back" href={backTo} />}
          <h1>
            {props.title ?? (isOver && view.outcome ? outcomeText(view.outcome) : (round ?? cast.title))}
          </h1>
          <Button kind="quiet" icon={Menu} label="Match menu" onClick={() => setShowsMenu(true)} />
        </div>
        <Scoreboard
          {...{ cast, status }}
          seats={view.seats}
          waitingFor={prompt?.kind === "question" ? prompt.waitingFor.map(({ seat }) => seat) : []}
          winners={(isOver && view.outcome?.winners) || []}
        />
      </div>
      <Feed
        events={shown}
        own={view.own.map(({ seat }) => seat)}
        cast={cast}
        title={props.title}
        onTap={isBehind ? skip : undefined}
      />
      <div
        class="dock"
        ref={dock}
        style={sideColour(cast.sideOf.get(ask?.seat ?? ""))}
        role="region"
        aria-label="Your turn"
      >
        {isBehind ? (
          <button type="button" class="skip" data-first onClick={skip}>
            Skip ahead <ChevronsRight aria-hidden size={18} />
          </button>
        ) : (
          <div class={paced === "never" ? undefined : "arriving"} onPointerDown={hold} onKeyDown={hold}>
            {prompt?.deadline !== undefined && <Countdown deadline={prompt.deadline} />}
            {home && sharing && <PrivateText {...{ sharing, home, cast }} />}
            {prompt ? (
              <Turn {...{ view, prompt, home, sharing }} />
            ) : (
              [props.children, isMatch && <Keepsakes view={view} onLog={onLog} />]
            )}
          </div>
        )}
      </div>
      <aside class="beside stack">
        {paced !== "never" && <PaceChoice />}
        {!isBehind && <OwnSheets view={view} cast={cast} isOpen />}
        {props.beside}
      </aside>
      {showsMenu && (
        <Dialog title="This match" onClose={() => setShowsMenu(false)}>
          {paced !== "never" && <PaceChoice />}
          {home && <Tools view={view} home={home} onDone={() => setShowsMenu(false)} />}
          <div>
            <OwnSheets view={view} cast={cast} />
            <Fairness view={view} />
          </div>
          {props.beside}
          <Keepsakes view={view} onLog={onLog} />
        </Dialog>
      )}
    </div>
  );
}
