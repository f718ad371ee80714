// The league's own pages, which the site draws up, with what the viewer can do on each.
import type { Calls } from "@fight/server/protocol";
import { Play, Scale } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { address, go } from "../shell/route.ts";
import { Button, Segments, toast } from "../ui/controls.tsx";
import { Unready } from "../ui/pieces.tsx";
import { call, isOrganiser, me, type Output, useCall } from "./calls.ts";
import { AppealsAgainst, CharacterTools, Overturn } from "./corrections.tsx";
import { EventTools, NewEvent } from "./event-tools.tsx";
import { Act } from "./forms.tsx";
import { eventMatchRow } from "./home.tsx";
import { LeagueBlocks } from "./league-blocks.tsx";
import { Rows } from "./pieces.tsx";

interface PageProps {
  readonly wanted: Calls["page"]["input"];
  readonly above?: ComponentChildren;
  /** It goes after the page's title and first paragraph. */
  readonly tools?: (page: Output<"page">) => ComponentChildren;
  readonly below?: (page: Output<"page">) => ComponentChildren;
}

function Page({ wanted, above, tools, below }: PageProps): VNode {
  const { value: page, error } = useCall("page", wanted);
  if (!page) return <Unready error={error} />;
  const lead = !tools ? page.blocks.length : page.blocks[1]?.kind === "paragraph" ? 2 : 1;
  return (
    <div class="page">
      {above}
      <LeagueBlocks blocks={page.blocks.slice(0, lead)} />
      {tools?.(page)}
      {lead < page.blocks.length && <LeagueBlocks blocks={page.blocks.slice(lead)} />}
      {below?.(page)}
    </div>
  );
}

const TABS = [
  ["standings", "Standings"],
  ["history", "History"],
  ["league", "The league"],
] as const;

const tabs = (current: (typeof TABS)[number][0]): VNode => (
  <Segments label="The league's pages" options={TABS} value={current} onChange={(tab) => go(tab)} />
);

export function StandingsPage(): VNode {
  const [by, setBy] = useState("league wins");
  const ways = [
    ["league wins", "By wins"],
    ["league rating", "By rating"],
  ] as const;
  return (
    <Page
      wanted={{ name: "standings", key: by }}
      above={tabs("standings")}
      tools={() => (
        <div>
          <Segments label="Ranking" options={ways} value={by} onChange={setBy} />
        </div>
      )}
    />
  );
}

export const LeaguePage = (): VNode => <Page wanted={{ name: "league" }} above={tabs("league")} />;

export const RulesPage = (): VNode => <Page wanted={{ name: "rulebook" }} />;

export function HistoryPage({ id = "1" }: { id?: string }): VNode {
  const turn = (by: number): string => address("history", String(Number(id) + by));
  const below = ({ hasMore }: Output<"page">): VNode => (
    <div class="row">
      {id !== "1" && <Button href={turn(-1)}>Later</Button>}
      {hasMore && <Button href={turn(1)}>Earlier</Button>}
    </div>
  );
  return <Page wanted={{ name: "history", key: id }} above={tabs("history")} below={below} />;
}

export const EventsPage = (): VNode => (
  <Page
    wanted={{ name: "events" }}
    below={() =>
      isOrganiser.value && (
        <div class="row">
          <NewEvent />
        </div>
      )
    }
  />
);

export function EventPage({ id }: { id: string }): VNode {
  const ready = useCall("home", {}).value?.eventMatches.filter(({ event }) => event === id) ?? [];
  const rows = ready
    .toSorted((a, b) => Number(b.isMine) - Number(a.isMine))
    .slice(0, 16)
    .map((match) => eventMatchRow(match));
  return (
    <Page
      wanted={{ name: "event", key: id }}
      tools={() => <Rows title="Ready to play" rows={rows} />}
      below={() => isOrganiser.value && <EventTools event={id} />}
    />
  );
}

export const CharacterPage = ({ id }: { id: string }): VNode => (
  <Page wanted={{ name: "character", key: id }} below={() => me.value && <CharacterTools name={id} />} />
);

export function EntryPage({ id }: { id: string }): VNode {
  const appeal = async ({ text }: { text: string }): Promise<void> => {
    await call("appeal.new", { entry: Number(id), text });
    toast("The organiser has your appeal.");
  };
  const tools = ({ entry }: Output<"page">): VNode | false =>
    entry?.kind === "match" && (
      <>
        <div class="row">
          {entry.match && (
            <Button icon={Play} href={address("match", entry.match)}>
              Watch it
            </Button>
          )}
          {isOrganiser.value ? (
            <Overturn entry={Number(id)} fighters={entry.fighters} />
          ) : (
            me.value && (
              <Act label="Appeal" icon={Scale} run={appeal}>
                {(form) => form.text("text", "What was wrong?", { isRequired: true })}
              </Act>
            )
          )}
        </div>
        {entry.ownAppeal && (
          <p class="muted" role="status">
            {entry.ownAppeal}
          </p>
        )}
        {isOrganiser.value && <AppealsAgainst entry={Number(id)} />}
      </>
    );
  return <Page wanted={{ name: "entry", key: id }} tools={tools} />;
}
