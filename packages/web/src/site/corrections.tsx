// Putting the league right: results, fields, and who has which character.
import { capitalised, spaced } from "@fight/lang";
import type { Calls } from "@fight/server/protocol";
import { Pencil, Scale } from "lucide-preact";
import type { VNode } from "preact";
import { address, redirect } from "../shell/route.ts";
import { change, isOrganiser, me, type Output, useCall } from "./calls.ts";
import { Act } from "./forms.tsx";
import { Row, Rows } from "./pieces.tsx";

/** Choices to list after the fighters. No character's name can hold a line break. */
export const DRAW = [
  { name: "\ndraw", title: "Nobody: a draw" },
  { name: "\nno contest", title: "Nobody: no contest" },
];

export function verdictOf(winner: string): Pick<Calls["record"]["input"], "result" | "winner"> {
  return winner.startsWith("\n")
    ? { result: winner.trim() as "draw" | "no contest" }
    : { result: "win", winner };
}

type Overturned = { winner: string; ending?: string; reason: string; reopen?: boolean };

export function Overturn({ entry, fighters }: { entry: number; fighters: readonly string[] }): VNode {
  const { endings = [], events = [] } = useCall("game", {}).value ?? {};
  return (
    <Act<Overturned>
      label="Overturn"
      icon={Scale}
      run={({ winner, ...rest }) => change("overturn", { ...rest, ...verdictOf(winner), entry })}
    >
      {(form) => [
        form.select("winner", "The winner becomes", [...fighters, ...DRAW]),
        form.select("ending", "Ending", endings, "As it was"),
        form.text("reason", "Why, for the history", { isRequired: true }),
        events.some(({ format }) => format.endsWith("knockout")) &&
          form.toggle("reopen", "In a knockout, play again what followed from it"),
      ]}
    </Act>
  );
}

export function Appeals({ appeals }: Pick<Output<"people">, "appeals">): VNode {
  return (
    <div class="your-turn">
      <Rows
        title="Appeals"
        rows={appeals.map(({ id, entry, match, by, text }) => (
          <Row key={id} title={match} detail={`${by}: ${text}`} href={address("entry", String(entry))}>
            <Act
              label="Dismiss"
              title={`${by}'s appeal`}
              submit="Dismiss it"
              run={() => change("appeal.dismiss", { id })}
            >
              {() => <p>The result stands. The match's page will tell {by} so.</p>}
            </Act>
          </Row>
        ))}
      />
    </div>
  );
}

/** For an organiser, so that what was said against a result is in sight while they judge it. */
export function AppealsAgainst({ entry }: { entry: number }): VNode {
  const { appeals = [] } = useCall("people", {}).value ?? {};
  return <Appeals appeals={appeals.filter((each) => each.entry === entry)} />;
}

type Correction = Calls["correct"]["input"];

const OWNERS = [
  { name: "character", title: "A character" },
  { name: "side", title: "A team" },
  { name: "player", title: "A player" },
  { name: "state", title: "The league, such as a title" },
] as const;

/** Each kind of owner keeps its own choice of who, so that a change of mind leaves no wrong name behind. */
type Corrected = Omit<Correction, "names"> & { character?: string; player?: string; side?: string[] };

/** With a `character`, the field is that one's. */
export function Correct({ character }: { character?: string }): VNode | null {
  const game = useCall("game", {}).value;
  if (!game) return null;
  const { characters, fields } = game;
  const owners = OWNERS.filter(({ name }) => fields[name].length > 0);
  const names = characters.map(({ name }) => name);
  const run = (values: Corrected): Promise<object> => {
    const { owner, field, value = "", reason } = values;
    const who = owner === "state" ? [] : [values[owner] ?? []].flat();
    return change("correct", { owner, names: who, field, value, reason });
  };
  return (
    <Act<Corrected>
      label="Correct a field"
      submit="Correct it"
      icon={Pencil}
      first={{ owner: "character", character }}
      run={run}
    >
      {(form) => {
        const { owner } = form.values;
        return [
          character === undefined && owners.length > 1 && form.select("owner", "Whose", owners),
          character === undefined && owner === "character" && form.select("character", "Character", names),
          owner === "side" && form.chips("side", "Its fighters", names),
          owner === "player" &&
            form.select("player", "Player", [...new Set(characters.map(({ player }) => player))]),
          form.select(
            "field",
            "Field",
            fields[owner].map((name) => ({ name, title: capitalised(spaced(name)) })),
          ),
          form.text("value", "New value"),
          form.text("reason", "Why, for the history", { isRequired: true }),
        ];
      }}
    </Act>
  );
}

export function CharacterTools({ name }: { name: string }): VNode | null {
  const game = useCall("game", {}).value;
  const character = game?.characters.find((each) => each.name === name);
  if (!character || (!isOrganiser.value && character.player !== me.value!.name)) return null;
  const rename = async ({ to }: { to: string }): Promise<void> => {
    await change("character.rename", { name, to });
    redirect("character", to.normalize().trim());
  };
  return (
    <div class="row">
      {isOrganiser.value && (
        <>
          <Correct character={name} />
          <Act label="Rename" run={rename}>
            {(form) => form.text("to", "New name", { isRequired: true })}
          </Act>
          <Act<{ player: string }>
            label="Hand over"
            run={({ player }) => change("character.transfer", { name, player })}
          >
            {(form) => form.select("player", "To", game!.members)}
          </Act>
        </>
      )}
      {(!character.retired || isOrganiser.value) && (
        <Act<{ reason?: string }>
          label={character.retired ? "Bring back" : "Retire"}
          kind="danger"
          run={({ reason }) =>
            change(character.retired ? "character.unretire" : "character.retire", { name, reason })
          }
        >
          {(form) => [
            !character.retired && <p>{name} keeps its history, and only an organiser can bring it back.</p>,
            form.text("reason", "Why, for the history"),
          ]}
        </Act>
      )}
    </div>
  );
}
