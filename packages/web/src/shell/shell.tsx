// The frame around every part: the game's name, the navigation, and what the page has to tell the user.
import { effect } from "@preact/signals";
import { ChevronsUpDown, Ellipsis, SearchX } from "lucide-preact";
import { type ComponentType, render, type VNode } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import "../ui/base.css";
import { type Game, games, givenGame, savedGames } from "../games/games.ts";
import { lastCopy } from "../saved/shelf.ts";
import { StorageAlert, YourWork } from "../saved/keeping.tsx";
import { Button, Dialog, Empty, Loading, Notice, Toasts } from "../ui/controls.tsx";
import type { Part } from "./part.ts";
import { address, redirect, route } from "./route.ts";
import "./shell.css";
import { ThemeButton } from "./theme-button.tsx";

export interface ShellProps {
  readonly parts: readonly Part[];
  /** The list of games, at #/games. A page without one has only the game that it was given. */
  readonly Home?: ComponentType;
  /** Pages that belong to no game, by the first word of their address. */
  readonly pages?: Readonly<Record<string, ComponentType<{ path: readonly string[] }>>>;
}

/** A phone's bar has room for five buttons. */
const ROOM = 5;

function Navigation({ game, parts, current }: { game: Game; parts: readonly Part[]; current?: Part }): VNode {
  const [isOpen, setOpen] = useState(false);
  const extra = parts.length > ROOM ? parts.slice(ROOM - 1) : [];
  const link = (part: Part): VNode => (
    <a
      key={part.id}
      href={address(game.id, part.id)}
      class={extra.includes(part) ? "extra" : undefined}
      aria-current={part === current ? "page" : undefined}
      onClick={() => setOpen(false)}
    >
      <part.icon aria-hidden />
      {part.label}
    </a>
  );
  return (
    <nav class="parts" aria-label="Parts">
      {parts.map(link)}
      {extra.length > 0 && (
        <button class="more" aria-current={extra.includes(current!)} onClick={() => setOpen(true)}>
          <Ellipsis aria-hidden />
          More
        </button>
      )}
      {isOpen && (
        <Dialog title="More" onClose={() => setOpen(false)}>
          <div class="menu">{extra.map(link)}</div>
        </Dialog>
      )}
    </nav>
  );
}

/** A fault in one part leaves the rest of the page working. */
function Guarded({ children }: { children: VNode }): VNode {
  const [error, retry] = useErrorBoundary();
  if (!error) return children;
  return (
    <div class="page">
      <Notice tone="bad" title="Something went wrong on this page">
        <p>{String(error)}</p>
        <Button onClick={retry}>Try again</Button>
      </Notice>
    </div>
  );
}

function Shell({ parts, Home, pages = {} }: ShellProps): VNode {
  const [first = givenGame?.id ?? "games", partId = parts[0]!.id, ...path] = route.value;
  const game = (Home ? games.value : [givenGame!]).find(({ id }) => id === first);
  const part = game && parts.find(({ id }) => id === partId);
  const Page = first === "games" ? Home : Object.hasOwn(pages, first) ? pages[first] : undefined;
  const title = [part?.label, game?.title ?? "fight"].filter(Boolean).join(" · ");
  useEffect(() => void (document.title = title), [title]);
  // A page within a part starts at its top. Going to a section of the same page does its own scrolling after this.
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => main.current!.scrollTo(0, 0), [path[0]]);
  // Each keystroke in the editor brings a new game, of which the navigation needs only the id.
  const navigation = useMemo(
    () => game && <Navigation game={game} parts={parts} current={part} />,
    [game?.id, part],
  );
  const content = Page ? (
    <Page path={route.value.slice(1)} />
  ) : part ? (
    <part.View game={game} path={path} />
  ) : savedGames.isLoaded.value ? (
    <Empty icon={SearchX} title="There is nothing at this address">
      <p>It may be a game that was saved in another browser, or a link that was cut short.</p>
      <Button kind="primary" href="#/">
        Go to the start
      </Button>
    </Empty>
  ) : (
    <Loading />
  );
  return (
    <div class="shell">
      <header class="top">
        <a class="brand" href={Home ? address("games") : "#/"}>
          <span class="mark" aria-hidden />
          <span class="brand-name">{game?.title ?? "fight"}</span>
          {Home && game && <ChevronsUpDown aria-label="Choose another game" size={18} />}
        </a>
        <YourWork />
        <ThemeButton />
      </header>
      <StorageAlert />
      {navigation}
      <main key={`${first}/${partId}`} ref={main}>
        <Guarded>{content}</Guarded>
      </main>
      <Toasts />
    </div>
  );
}

// When this tab's work becomes a copy, the user stays with their own work.
effect(() => {
  const copy = lastCopy.value;
  if (copy && route.peek().includes(copy.of))
    redirect(...route.peek().map((word) => (word === copy.of ? copy.id : word)));
});

export function startApp(props: ShellProps): void {
  const root = document.getElementById("app")!;
  root.replaceChildren();
  render(<Shell {...props} />, root);
}
