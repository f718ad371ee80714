// A search's progress, and then its report, with what the admin can do about it.
import { capitalised, spaced } from "@fight/lang";
import { batch } from "@preact/signals";
import {
  ArrowRight,
  Bot,
  Check,
  Download,
  type LucideIcon,
  Plus,
  RotateCcw,
  Swords,
  Wrench,
} from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LineUp } from "../engine/line-up.ts";
import { type Game, games, saveGame, withBundled } from "../games/games.ts";
import type { GameFiles } from "../page/assemble.ts";
import { bookingKey } from "../play/booking.tsx";
import { branchOff } from "../share/starting.ts";
import { address, redirect, route } from "../shell/route.ts";
import { Button, Notice, toast } from "../ui/controls.tsx";
import { download, fileName } from "../ui/files.ts";
import { keep, keptAs } from "../ui/kept.ts";
import { Message } from "../workshop/message.tsx";
import { inWorkshop } from "../workshop/workshop.ts";
import type { SearchReport, SearchRequest } from "./questions.ts";
import { Sections, StopButton, timeLeft } from "./report.tsx";
import type { Adopted, Search } from "./run.ts";

export function Searching({ search }: { search: Search }): VNode {
  const { stage = "Reading the rules", share = 0, seconds = 0 } = search.progress.value ?? {};
  // Mending ends at the first change that works, so there is no telling how long it takes.
  const isMeasured = share > 0 && !search.request.mendsAfter && !search.isStopping.value;
  const notes = [
    `${Math.floor(100 * share)}% done`,
    ...(share > 0.05 && seconds > 1 ? [timeLeft((seconds * (1 - share)) / share)] : []),
  ];
  return (
    <div class="card stack running searching">
      <p>
        <strong>{stage}</strong>
        <span class="muted">
          {isMeasured ? notes.join(" · ") : "It goes on while you look at another part."}
        </span>
      </p>
      {isMeasured ? (
        <progress max={1} value={share} aria-label="The search" />
      ) : (
        <progress key="unknown" aria-label="The search" />
      )}
      <StopButton run={search} />
    </div>
  );
}

function Step(props: {
  icon: LucideIcon;
  title: string;
  isDone?: boolean;
  children: ComponentChildren;
}): VNode {
  const Icon = props.isDone ? Check : props.icon;
  return (
    <section class={`card stack next-step${props.isDone ? " done" : ""}`}>
      <h2>
        <Icon aria-hidden size={20} />
        {props.title}
      </h2>
      {props.children}
    </section>
  );
}

/** The bot takes the side that its plan was found for, and a person the next one. */
function lineUpAgainst(
  { strategy, samples }: NonNullable<Adopted["bot"]>,
  { variants, places }: LineUp,
): LineUp {
  const fighters = places.filter(({ side, role }) => side === 0 && role === "fighters");
  return {
    variants,
    places: places.map((place) => {
      if (place.side === 1) return { ...place, bot: undefined };
      if (place.side !== 0) return place;
      const name = samples[fighters.indexOf(place)];
      return { ...place, bot: strategy, ...(name && { name: spaced(name), sheet: undefined }) };
    }),
  };
}

const gameById = (id: string): Game | undefined => games.peek().find((game) => game.id === id);

/** The view starts afresh when a change makes a new game, and must then find the admin's place again. */
let hasMoved = false;

interface ViewProps {
  readonly game: Game;
  readonly search: Search;
  readonly report: SearchReport;
  readonly onSearch: (game: Game, request: SearchRequest, adopted?: Adopted) => void;
  /** The game may have been saved as a new one. */
  readonly onSave: (game: Game) => void;
}

export function SearchView({ game, search, report, onSearch, onSave }: ViewProps): VNode {
  const { request } = search;
  const { plan, mend, toMend } = report;
  const [state, setState] = useState<"saving" | Error>();
  const steps = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (hasMoved) steps.current?.scrollIntoView({ block: "center" });
    hasMoved = false;
  }, []);
  // After any other change to the rules, what was taken from the search may be gone from them.
  const adopted = search.adopted.value?.game.files === game.files ? search.adopted.value : undefined;
  const isOutOfDate = !adopted && search.game.files !== game.files;

  const adopt = async (work: () => Promise<[GameFiles, Omit<Adopted, "game">]>): Promise<void> => {
    setState("saving");
    try {
      const [{ entry, files }, taken] = await work();
      if (gameById(game.id) !== game) throw new Error("The rules were changed meanwhile. Try again.");
      const whole = { entry, files: { ...game.files, ...files } };
      batch(() => {
        const id = game.origin === "saved" ? (saveGame(game.id, whole), game.id) : branchOff(game, whole);
        search.adopted.value = { ...adopted, ...taken, game: gameById(id)! };
        onSave(gameById(id)!);
        if (id === game.id) return;
        hasMoved = route.peek()[0] === game.id;
        if (hasMoved) redirect(id, ...route.peek().slice(1));
        toast("Your house rules are saved as a game of their own.");
      });
      setState(undefined);
    } catch (error) {
      setState(error as Error);
    }
  };
  const { variants } = request.lineUp;
  const applyMend = (): Promise<void> =>
    adopt(async () => [
      await inWorkshop((api) => api.withMend(withBundled(game), variants, mend!.lines)),
      { isMended: true },
    ]);
  const addBot = (): Promise<void> =>
    adopt(async () => {
      const { strategy, samples, ...files } = await inWorkshop((api) =>
        api.withBot(withBundled(game), variants, plan!.lines),
      );
      return [files, { bot: { strategy, samples } }];
    });
  const book = (): void => {
    const key = bookingKey(game, "play");
    keep(key, { ...keptAs<object>(key), lineUp: lineUpAgainst(adopted!.bot!, request.lineUp) });
  };

  const mendStep = mend && (
    <Step
      icon={Wrench}
      title={adopted?.isMended ? "It is in your house rules" : "The mending change"}
      isDone={adopted?.isMended}
    >
      <p class="mending">
        {capitalised(mend.what)}
        <span>
          <span class="muted">{mend.from}</span>
          <ArrowRight size={20} aria-label="becomes" />
          {mend.to}
        </span>
      </p>
      {adopted?.isMended ? (
        <div class="row">
          <Button
            kind="primary"
            icon={RotateCcw}
            onClick={() => onSearch(game, { ...request, mendsAfter: undefined })}
          >
            Search the mended game
          </Button>
          <Button href={address(game.id, "tune")}>See it in Tune</Button>
        </div>
      ) : (
        <>
          <p class="muted">You can undo it in Tune.</p>
          <div class="row">
            <Button kind="primary" disabled={state === "saving"} onClick={applyMend}>
              Apply it to our game
            </Button>
          </div>
        </>
      )}
    </Step>
  );
  const botStep = plan && (
    <Step
      icon={Bot}
      title={adopted?.bot ? "The bot is in your game" : "Fight the plan yourself"}
      isDone={!!adopted?.bot}
    >
      <p class="muted">
        {adopted?.bot
          ? `It is called “${spaced(adopted.bot.strategy)}”, and anyone can pick it in a line-up.`
          : `The strongest plan${mend ? ", from before the change," : ""} can be a bot for you and your players.`}
      </p>
      <div class="row">
        {adopted?.bot ? (
          <Button icon={Swords} href={address(game.id, "play")} onClick={book}>
            Play against it
          </Button>
        ) : (
          <Button icon={Plus} disabled={state === "saving"} onClick={addBot}>
            Add it as a bot
          </Button>
        )}
        <Button
          icon={Download}
          onClick={() => download(`${fileName(game.title)}-found.fight`, plan.houseRules)}
        >
          Download as house rules
        </Button>
      </div>
    </Step>
  );
  // It mends the rules as they were searched, without any bot that has been added since.
  const action = toMend && !isOutOfDate && (
    <Button
      kind="primary"
      icon={Wrench}
      onClick={() => onSearch(search.game, { ...request, mendsAfter: toMend }, adopted)}
    >
      Look for a mending change
    </Button>
  );
  return (
    <>
      {isOutOfDate && <Notice tone="warn">The rules have changed since this search.</Notice>}
      <Sections
        blocks={report.blocks}
        name={`${fileName(game.title)}-strong-play`}
        openCount={2}
        action={action}
      >
        {plan && (
          <div class="next-steps" ref={steps}>
            {mendStep}
            {botStep}
          </div>
        )}
        {state instanceof Error && (
          <Notice tone="bad" title="Nothing was changed">
            <p>
              <Message text={state.message} />
            </p>
          </Notice>
        )}
      </Sections>
    </>
  );
}
