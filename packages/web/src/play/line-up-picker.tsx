// Who stands where, who plays them, and under which variants.
import { spaced } from "@fight/lang";
import { FIGHTERS, type Vacancy } from "@fight/host";
import { ChevronDown, Plus, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { charactersOf } from "../characters/saved-characters.ts";
import { askEngine, useEngine } from "../engine/engine.ts";
import type { LineUp, Place, Review } from "../engine/line-up.ts";
import { type Game, withBundled } from "../games/games.ts";
import { address } from "../shell/route.ts";
import { Blocks } from "../ui/blocks.tsx";
import { Button, Chip, Dialog } from "../ui/controls.tsx";
import { Avatar, Pairs, Problem, sideColour } from "../ui/pieces.tsx";
import "./line-up.css";

type Who = Pick<Place, "name" | "sheet">;

function Chooser(props: {
  game: Game;
  samples: Review["samples"];
  onPick: (who: Who) => void;
  onClose: () => void;
  children?: ComponentChildren;
}): VNode {
  const { game, onPick } = props;
  const sheets = charactersOf(game).map(({ value: { name, sheet } }) => ({ name, sheet }));
  const own = useEngine((api) => api.roster(withBundled(game), sheets), [game]).value?.own;
  const row = (who: Who, fields: Review["samples"][number]["fields"] = []): VNode => (
    <button type="button" onClick={() => onPick(who)}>
      <Avatar name={who.name} />
      <div>
        {who.name}
        <Pairs pairs={fields.slice(0, 6)} />
      </div>
    </button>
  );
  return (
    <Dialog title="Who is it?" onClose={props.onClose}>
      {props.children}
      {sheets.length > 0 && <h3 class="eyebrow">Your characters</h3>}
      <div class="menu chooser" style={{ "--side": "var(--accent-text)" }}>
        {sheets.map((who, at) => row(who, own?.[at]?.fields))}
      </div>
      {props.samples.length > 0 && <h3 class="eyebrow">Ready-made</h3>}
      <div class="menu chooser">
        {props.samples.map(({ name, fields }) => row({ name, sheet: undefined }, fields))}
      </div>
      <Button icon={Plus} href={address(game.id, "characters", "new")}>
        Make a character
      </Button>
    </Dialog>
  );
}

const roleWords = ({ role }: Vacancy): string =>
  role === undefined ? "onlooker" : role === FIGHTERS ? "partner" : spaced(role);

interface PickerProps {
  readonly game: Game;
  readonly value: LineUp;
  readonly onChange: (lineUp: LineUp) => void;
  /** Bots play every seat, as in a simulation, so only their strategies are offered. */
  readonly isAllBots?: boolean;
  /** Whether a character that is added goes to a person. */
  readonly addsPeople?: boolean;
}

export function LineUpPicker({ game, value, onChange, isAllBots, addsPeople }: PickerProps): VNode {
  const { places, variants } = value;
  const reviewed = useEngine((api) => api.review(withBundled(game), value), [game, value]);
  const about = useEngine((api) => api.about(withBundled(game)), [game]).value;
  const { samples = [], strategies = [], vacancies = [], problem } = reviewed.value ?? {};
  // The position of the place that is being filled, with what it has so far. A new place comes after the last.
  const [choosing, setChoosing] = useState<[position: number, place: Omit<Place, "name">]>();
  const put = (position: number, place: Place): void =>
    onChange({ ...value, places: places.toSpliced(position, 1, place) });
  const remove = async (position: number): Promise<void> =>
    onChange(await askEngine((api) => api.withoutPlace(withBundled(game), value, position)));
  const toggle = (name: string): void =>
    onChange({
      ...value,
      variants: variants.includes(name) ? variants.filter((each) => each !== name) : [...variants, name],
    });

  const sideCount = Math.max(0, ...places.map(({ side = -1 }) => side + 1));
  const adder = (vacancy: Vacancy, label = roleWords(vacancy)): VNode => (
    <Button
      kind="quiet"
      icon={Plus}
      onClick={() =>
        setChoosing([places.length, { ...vacancy, bot: addsPeople ? undefined : strategies[0] }])
      }
    >
      <span class="unseen">Add </span>
      {label}
    </Button>
  );
  const seat = (place: Place, position: number): VNode => (
    <div class="seat" key={position}>
      <button
        type="button"
        class="who"
        aria-label={`${place.name}: change or take out`}
        onClick={() => setChoosing([position, place])}
      >
        <Avatar name={place.name} />
        <span>
          {place.role !== FIGHTERS && <small>{roleWords(place)}</small>}
          {place.name}
        </span>
        <ChevronDown aria-hidden size={18} />
      </button>
      <select
        aria-label={`Who plays ${place.name}`}
        value={place.bot ?? (isAllBots ? strategies[0] : "")}
        onChange={(event) => put(position, { ...place, bot: event.currentTarget.value || undefined })}
      >
        {!isAllBots && <option value="">Person</option>}
        {[...new Set([...strategies, ...(place.bot ? [place.bot] : [])])].map((name, at) => (
          <option value={name}>{isAllBots ? spaced(name) : at === 0 ? "Bot" : `Bot: ${spaced(name)}`}</option>
        ))}
      </select>
    </div>
  );
  const seatsOn = (side?: number): VNode[] =>
    places.flatMap((place, at) => (place.side === side ? seat(place, at) : []));
  const newSide = vacancies.find(({ side }) => side === sideCount);
  const chosen = about?.variants.filter(({ name }) => variants.includes(name)) ?? [];
  return (
    <div class="stack line-up">
      <div class="corners">
        {Array.from({ length: sideCount }, (_, side) => (
          <div class="corner" style={sideColour(side)} role="group" aria-label={`Side ${side + 1}`}>
            {seatsOn(side)}
            <div class="adders">
              {vacancies.filter((each) => each.side === side).map((each) => adder(each))}
            </div>
          </div>
        ))}
      </div>
      {seatsOn().length > 0 && (
        <div class="corner" style={sideColour(undefined)}>
          {seatsOn()}
        </div>
      )}
      <div class="adders">
        {newSide && adder(newSide, sideCount === 0 ? "a fighter" : "another side")}
        {vacancies.filter(({ side }) => side === undefined).map((each) => adder(each))}
      </div>
      {!!about?.variants.length && (
        <div class="row" role="group" aria-label="Variants">
          {about.variants.map(({ name, title }) => (
            <Chip isOn={variants.includes(name)} onClick={() => toggle(name)}>
              {title}
            </Chip>
          ))}
        </div>
      )}
      {chosen.map(
        ({ text }) =>
          text.length > 0 && (
            <div class="small muted">
              <Blocks blocks={text.slice(0, 1)} />
            </div>
          ),
      )}
      {(reviewed.error ?? problem) && <Problem error={reviewed.error ?? problem!} />}
      {choosing && (
        <Chooser
          {...{ game, samples }}
          onClose={() => setChoosing(undefined)}
          onPick={(who) => (put(choosing[0], { ...choosing[1], ...who }), setChoosing(undefined))}
        >
          {places.length > 2 && choosing[0] < places.length && (
            <Button kind="danger" icon={X} onClick={() => (void remove(choosing[0]), setChoosing(undefined))}>
              Take {places[choosing[0]]!.name} out
            </Button>
          )}
        </Chooser>
      )}
    </div>
  );
}
