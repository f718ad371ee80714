// The part Tune: every setting and table cell as a control, for an admin who will not write rules.
import { plainText } from "@fight/documents";
import { counted } from "@fight/lang";
import { ChevronUp, SearchX, Share2, SlidersHorizontal } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Game, games } from "../games/games.ts";
import { ShareDialog } from "../share/share.tsx";
import type { PartProps } from "../shell/part.ts";
import { address } from "../shell/route.ts";
import { Button, Dialog, Empty, Loading, Notice } from "../ui/controls.tsx";
import { BrokenRules } from "../workshop/message.tsx";
import { Setting, Table } from "./controls.tsx";
import { headline, Summary } from "./summary.tsx";
import { Tuner } from "./tuner.ts";
import { controlsOf, type Topic, type Tuning } from "./tuning.ts";
import "../workshop/workshop.css";
import "./tune.css";

let current: Tuner | undefined;

function tunerFor(game: Game): Tuner {
  if (current?.game.id !== game.id) {
    current?.close();
    current = new Tuner(game);
  }
  current.show(game);
  return current;
}

/** A game with no more settings and tables than this shows them all, and needs no search. */
const FEW = 12;

function matching({ title, items }: Topic, query: string): Topic["items"] {
  const words = query.toLowerCase().split(/\s+/);
  return items.filter((item) => {
    const about = item.about.flatMap((block) => ("lines" in block ? block.lines.map(plainText) : []));
    const text = [title, ...about, ...controlsOf(item).map(({ label }) => label)].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function Topics({ tuner, tuning: { topics } }: { tuner: Tuner; tuning: Tuning }): VNode {
  const isFew = topics.flatMap(({ items }) => items).length <= FEW;
  const query = tuner.query.value.trim();
  const open = tuner.openTopics.value ?? new Set(isFew ? topics.keys() : [0]);
  const toggle = (event: Event, place: number): void => {
    event.preventDefault();
    tuner.openTopics.value = new Set(
      open.has(place) ? [...open].filter((each) => each !== place) : [...open, place],
    );
  };
  const cards = topics.flatMap((topic, place) => {
    const items = matching(topic, query);
    if (items.length === 0) return [];
    const changed = items.flatMap(controlsOf).filter(({ original }) => original !== undefined).length;
    const isOpen = query !== "" || open.has(place);
    return (
      <details class="card fold" key={place} open={isOpen}>
        <summary onClick={(event) => toggle(event, place)}>
          <h2>{topic.title}</h2>
          {changed > 0 ? (
            <span class="badge changed">{changed} changed</span>
          ) : (
            <span class="badge">{items.length}</span>
          )}
        </summary>
        {isOpen &&
          items.map((item) =>
            "control" in item ? (
              <Setting key={item.control.id} tuner={tuner} setting={item} />
            ) : (
              <Table key={`table ${item.title}`} tuner={tuner} table={item} />
            ),
          )}
      </details>
    );
  });
  return (
    <>
      {!isFew && (
        <input
          type="search"
          id="tune-search"
          aria-label="Find a setting"
          placeholder="Find a setting"
          value={tuner.query.value}
          onInput={({ currentTarget }) => (tuner.query.value = currentTarget.value)}
        />
      )}
      {cards}
      {cards.length === 0 && (
        <Empty icon={SearchX} title="No setting has those words">
          <p>Try one word, or a part of one.</p>
        </Empty>
      )}
    </>
  );
}

/** An admin who comes back to a bundled game most likely wants the house rules that they began. */
function EarlierHouseRules({ game }: { game: Game }): VNode | null {
  const earlier = games.value.find(({ entry, files }) => files[entry]?.includes(`extends "${game.id}"`));
  if (!earlier) return null;
  return (
    <Notice>
      <p>
        A change here starts new house rules. To go on with your last ones, open{" "}
        <a href={address(earlier.id, "tune")}>{earlier.title}</a>.
      </p>
    </Notice>
  );
}

function Controls({ tuner, tuning }: { tuner: Tuner; tuning: Tuning }): VNode {
  const [dialog, setDialog] = useState<"summary" | "share">();
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [main, { view }] = [page.current!.closest("main")!, tuner];
    main.scrollTop = view.scrollTop;
    document.getElementById(view.focusId ?? "")?.focus({ preventScroll: true });
    view.focusId = undefined;
    main.onscroll = () => (view.scrollTop = main.scrollTop);
  }, [tuner]);
  const changes = tuner.changes.length;
  const summary = <Summary tuner={tuner} tuning={tuning} onShare={() => setDialog("share")} />;
  return (
    <>
      <div class="page wide tune" ref={page}>
        <div class="stack">
          <div class="row spread">
            <h1>Tune</h1>
            <Button kind="quiet" icon={Share2} onClick={() => setDialog("share")}>
              Share
            </Button>
          </div>
          <p class="muted">
            Change what you like. It is saved as house rules, and the original game stays as it is.
          </p>
          <EarlierHouseRules game={tuner.game} />
          <Topics tuner={tuner} tuning={tuning} />
        </div>
        <aside class="card stack" aria-label="Your changes">
          <h2>Your changes</h2>
          {summary}
        </aside>
      </div>
      {changes > 0 && (
        <button class="tune-bar stage" onClick={() => setDialog("summary")}>
          <span>
            <strong>{counted(changes, "change")}</strong>
            <span class="small" role="status">
              {headline(tuner.trial.value)}
            </span>
          </span>
          <ChevronUp aria-hidden />
        </button>
      )}
      {dialog === "summary" && (
        <Dialog title="Your changes" onClose={() => setDialog(undefined)}>
          {summary}
        </Dialog>
      )}
      {dialog === "share" && <ShareDialog game={tuner.game} onClose={() => setDialog(undefined)} />}
    </>
  );
}

export function Tune({ game }: PartProps): VNode {
  const tuner = tunerFor(game);
  const tuning = tuner.tuning.value;
  if (!tuning) return <Loading>Reading the rules…</Loading>;
  if (tuning instanceof Error) return <BrokenRules game={game} fault={tuning.message} />;
  if (tuning.topics.length > 0) return <Controls tuner={tuner} tuning={tuning} />;
  return (
    <Empty icon={SlidersHorizontal} title="Nothing to tune yet">
      <p>
        Each setting and each table of a game gets a control here. A setting is one line, such as{" "}
        <code>setting rounds = 5</code>.
      </p>
      <Button kind="primary" href={address(game.id, "write")}>
        Write one
      </Button>
    </Empty>
  );
}
