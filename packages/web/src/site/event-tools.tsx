// The organiser's tools for events, and for results that were played elsewhere.
import { FIGHTERS } from "@fight/host";
import type { Calls, Side } from "@fight/server/protocol";
import { CalendarPlus, ClipboardPen } from "lucide-preact";
import type { VNode } from "preact";
import { go } from "../shell/route.ts";
import { change, type Output, useCall } from "./calls.ts";
import { DRAW, verdictOf } from "./corrections.tsx";
import { Act, type Form } from "./forms.tsx";
import { Section } from "./pieces.tsx";
import { activeIn, filled, SidesPicker, TWO_SIDES } from "./sides-picker.tsx";

const titled = (titles: Record<string, string>): { name: string; title: string }[] =>
  Object.entries(titles).map(([name, title]) => ({ name, title }));

const FORMATS = titled({
  knockout: "Knockout",
  "double-knockout": "Double knockout",
  "round-robin": "Round robin",
  swiss: "Swiss",
  card: "A show, with a card of matches",
});

/** "buy_in = 200, purse = 5" as the settings that it names. */
function settingsIn(text = ""): Record<string, string> {
  const pairs = text.split(/,(?=[^,=]*=)/).filter((pair) => pair.trim() !== "");
  if (pairs.some((pair) => !pair.includes("="))) throw new Error("Write each setting as name = value.");
  return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2).map((part) => part.trim())));
}

const settingsField = <Values extends { settings?: string }>(form: Form<Values>): VNode =>
  form.text("settings", "Settings", { hint: "Any that differ from the league's, as name = value." });

const reasonField = <Values extends { reason?: string }>(form: Form<Values>): VNode =>
  form.text("reason", "Why, for the history");

type Planned = Omit<Calls["event.new"]["input"], "entrants" | "settings"> & {
  who?: string[];
  teamSize?: number;
  settings?: string;
};

export function NewEvent(): VNode | null {
  const game = useCall("game", {}).value;
  async function open({
    who = [],
    teamSize = 1,
    settings,
    seeding,
    rounds,
    draws,
    ...plan
  }: Planned): Promise<void> {
    const isCard = plan.format === "card";
    if (!isCard && who.length % teamSize !== 0)
      throw new Error(`${who.length} do not make teams of ${teamSize}.`);
    const entrants = Array.from({ length: isCard ? 0 : who.length / teamSize }, (_, team) => ({
      [FIGHTERS]: who.slice(team * teamSize, (team + 1) * teamSize),
    }));
    const options = isCard
      ? {}
      : plan.format === "swiss"
        ? { seeding, rounds }
        : plan.format === "round-robin"
          ? { seeding }
          : { seeding, draws };
    await change("event.new", { ...plan, ...options, entrants, settings: settingsIn(settings) });
    go("event", plan.name.normalize().trim());
  }
  if (!game) return null;
  return (
    <Act<Planned>
      label="New event"
      icon={CalendarPlus}
      kind="primary"
      submit="Start it"
      first={{ format: "knockout" }}
      run={open}
    >
      {(form) => (
        <>
          {form.text("name", "Name", { isRequired: true })}
          {form.select("format", "Format", FORMATS)}
          {form.values.format !== "card" && [
            form.chips("who", "Entrants, in the order of their seeds", activeIn(game), { isRanked: true }),
            form.select(
              "seeding",
              "Seeding",
              titled({ "league rating": "By rating", lot: "By lot" }),
              "As picked",
            ),
          ]}
          {form.select(
            "closing",
            "When it is over, run",
            game.actions.filter(({ by }) => by === "organiser"),
            "Nothing",
          )}
          <details>
            <summary>More</summary>
            <div class="stack">
              {form.values.format !== "card" &&
                form.number("teamSize", "Fighters in a team", {
                  hint: "Those picked one after another make a team.",
                })}
              {form.values.format === "swiss" && form.number("rounds", "Rounds")}
              {form.values.format.endsWith("knockout") &&
                form.select(
                  "draws",
                  "After a draw",
                  titled({ seed: "The higher seed goes through" }),
                  "It is played again",
                )}
              {form.chips("variants", "Variants for every match", game.variants)}
              {settingsField(form)}
            </div>
          </details>
        </>
      )}
    </Act>
  );
}

interface Played {
  sides: readonly Side[];
  /** Of an event's, which gives the sides. */
  match?: string;
  winner: string;
  ending?: string;
  variants?: string[];
  reason?: string;
}

type SiteEvent = Output<"game">["events"][number];

const readyIn = ({ ready }: SiteEvent): { name: string; title: string }[] =>
  ready.map(({ match, title }) => ({ name: String(match), title: `${match}. ${title}` }));

/** With an `event`, it is of one of that event's matches. */
export function RecordResult({ event }: { event?: SiteEvent }): VNode | null {
  const game = useCall("game", {}).value;
  if (!game) return null;
  const sidesOf = ({ sides, match }: Played): readonly Side[] =>
    event?.ready.find((each) => String(each.match) === match)?.sides ?? filled(sides);
  const record = (played: Played): Promise<object> => {
    const { winner, ending, variants, reason } = played;
    const verdict = verdictOf(winner);
    return change("record", {
      ...verdict,
      ending: verdict.result === "win" ? ending : undefined,
      sides: sidesOf(played),
      event: event?.name,
      variants,
      reason,
    });
  };
  return (
    <Act<Played>
      label="Enter a result"
      isHidden={event?.ready.length === 0}
      icon={ClipboardPen}
      first={{ sides: TWO_SIDES }}
      run={record}
    >
      {(form) => [
        event ? (
          form.select("match", "Match", readyIn(event))
        ) : (
          <SidesPicker game={game} sides={form.values.sides} onChange={(sides) => form.set({ sides })} />
        ),
        form.select("winner", "Winner", [
          ...sidesOf(form.values).flatMap((side) => side[FIGHTERS]?.[0] ?? []),
          ...DRAW,
        ]),
        !DRAW.some(({ name }) => name === form.values.winner) &&
          form.select("ending", "Ending", game.endings),
        !event && form.chips("variants", "Variants", game.variants),
        !event && game.events.some(({ ready }) => ready.length > 0) && (
          <p class="small muted">An event's results are entered on its own page.</p>
        ),
        reasonField(form),
      ]}
    </Act>
  );
}

type Booked = {
  sides: readonly Side[];
  match?: string;
  variants?: string[];
  settings?: string;
  reason?: string;
};
type About = { who: string; reason?: string };

const numberIn = (chosen?: string): number | undefined => (chosen === undefined ? undefined : Number(chosen));

export function EventTools({ event }: { event: string }): VNode | null {
  const game = useCall("game", {}).value;
  const found = game?.events.find(({ name }) => name === event);
  if (!game || !found || found.isCancelled) return null;
  const { format, fighters, isOver } = found;
  const ready = readyIn(found);
  const book = ({ sides, settings, match, ...rest }: Booked): Promise<object> =>
    change("event.book", {
      ...rest,
      event,
      match: numberIn(match),
      sides: filled(sides),
      settings: settingsIn(settings),
    });
  const about = (words: string) => (form: Form<About>) => [
    <p>{words}</p>,
    form.select("who", "Who", fighters),
    reasonField(form),
  ];
  return (
    <Section title="The organiser's tools">
      <div class="row">
        {format === "card" && (
          <>
            <Act<Booked>
              label="Book a match"
              kind="primary"
              submit="Book it"
              first={{ sides: TWO_SIDES }}
              run={book}
            >
              {(form) => [
                <SidesPicker
                  game={game}
                  sides={form.values.sides}
                  onChange={(sides) => form.set({ sides })}
                />,
                form.chips("variants", "Variants", game.variants),
                settingsField(form),
                ready.length > 0 && form.select("match", "In place of", ready, "Nothing: add it to the card"),
              ]}
            </Act>
            <Act<{ match: string; reason?: string }>
              label="Take a match off"
              isHidden={ready.length === 0}
              run={(values) => change("event.unbook", { ...values, event, match: Number(values.match) })}
            >
              {(form) => [form.select("match", "Which", ready), reasonField(form)]}
            </Act>
          </>
        )}
        <RecordResult event={found} />
        <Act<{ who: string[]; match?: string; reason?: string }>
          label="No-show"
          isHidden={ready.length === 0}
          first={{ who: [] }}
          run={(values) => change("event.no-show", { ...values, event, match: numberIn(values.match) })}
        >
          {(form) => [
            form.chips("who", "Who did not turn up", fighters),
            form.select("match", "For which match", ready, "Their next"),
            reasonField(form),
          ]}
        </Act>
        <Act<About>
          label="Withdraw"
          isHidden={isOver || fighters.length === 0}
          run={(values) => change("event.withdraw", { ...values, event })}
        >
          {about("Their results stand, and they lose the rest by walkovers.")}
        </Act>
        <Act<About>
          label="Reinstate"
          isHidden={fighters.length === 0}
          run={(values) => change("event.reinstate", { ...values, event })}
        >
          {about("This takes back their latest withdrawal or no-show.")}
        </Act>
        {format !== "card" && (
          <Act<About & { newcomers?: string[] }>
            label="Substitute"
            isHidden={isOver}
            run={({ newcomers = [], ...rest }) =>
              change("event.substitute", { ...rest, event, newcomer: { [FIGHTERS]: newcomers } })
            }
          >
            {(form) => [
              form.select("who", "Who goes", fighters),
              form.chips("newcomers", "Who comes", activeIn(game)),
              reasonField(form),
            ]}
          </Act>
        )}
        <Act<{ reason?: string }>
          label="Cancel the event"
          isHidden={isOver}
          kind="danger"
          run={(values) => change("event.cancel", { ...values, event })}
        >
          {(form) => [
            <p>Its results stay on the records, and it has no winner. This cannot be undone.</p>,
            reasonField(form),
          ]}
        </Act>
      </div>
    </Section>
  );
}
