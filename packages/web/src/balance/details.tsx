// What each question needs to be told.
import { spaced } from "@fight/lang";
import type { VNode } from "preact";
import { charactersOf } from "../characters/saved-characters.ts";
import type { Game } from "../games/games.ts";
import { Field, Segments, Switch } from "../ui/controls.tsx";
import type { Choices, Question, SearchOptions } from "./questions.ts";

interface DetailsProps {
  readonly game: Game;
  readonly choices: Choices;
  readonly question: Question;
  readonly onChange: (question: Question) => void;
}

export function QuestionDetails({
  game,
  choices: { numbers, fields },
  question,
  onChange,
}: DetailsProps): VNode | false {
  if (question.kind === "fair")
    return (
      fields.length > 0 && (
        <Field label="Also see whether this decides it">
          <select
            value={question.by ?? ""}
            onChange={({ currentTarget }) => onChange({ kind: "fair", by: currentTarget.value || undefined })}
          >
            <option value="">Nothing else</option>
            {fields.map(({ name, label }) => (
              <option value={name}>{label}</option>
            ))}
          </select>
        </Field>
      )
    );
  if (question.kind === "strongest")
    return (
      charactersOf(game).length > 1 && (
        <Switch
          isOn={!!question.entrants}
          onChange={(isOn) => onChange({ kind: "strongest", entrants: isOn ? [] : undefined })}
        >
          Use my characters, not the ready-made ones
        </Switch>
      )
    );
  if (question.kind !== "sweep") return false;
  const pick = (name: string): void =>
    onChange({ kind: "sweep", name, values: numbers.find((each) => each.name === name)!.values });
  const group = (label: string, isOnSheet: boolean): VNode | false => {
    const some = numbers.filter((each) => each.isOnSheet === isOnSheet);
    return (
      some.length > 0 && (
        <optgroup label={label}>
          {some.map((each) => (
            <option value={each.name}>{each.label}</option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <>
      <Field label="The number">
        <select value={question.name} onChange={({ currentTarget }) => pick(currentTarget.value)}>
          {group("Settings", false)}
          {group("On the first fighter's sheet", true)}
        </select>
      </Field>
      <Field label="Values to try" hint="A list such as 4, 6, 8, or a range such as 4..8.">
        <input
          placeholder="All of them"
          value={question.values}
          onInput={({ currentTarget }) => onChange({ ...question, values: currentTarget.value })}
        />
      </Field>
    </>
  );
}

const EFFORTS = [
  ["quick", "Quick"],
  ["normal", "Normal"],
  ["deep", "Deep"],
] as const;

const effortHints = {
  quick: "A first look. It may miss a plan that is hard to find.",
  normal: "A large game takes a few minutes. You can stop early, and see what it has.",
  deep: "About six times as long as Normal, for the plans that are hardest to find.",
};

interface SearchProps {
  readonly choices: Choices;
  readonly options: SearchOptions;
  readonly onChange: (options: SearchOptions) => void;
}

export function SearchDetails({ choices, options, onChange }: SearchProps): VNode {
  const change = (more: Partial<SearchOptions>): void => onChange({ ...options, ...more });
  return (
    <>
      <div class="field">
        <span class="effort-label" aria-hidden>
          Effort
        </span>
        <Segments
          label="Effort"
          options={EFFORTS}
          value={options.effort}
          onChange={(effort) => change({ effort })}
        />
        <p class="small muted">{effortHints[options.effort]}</p>
      </div>
      <Field label="Play against">
        <select
          value={options.against ?? ""}
          onChange={({ currentTarget }) => change({ against: currentTarget.value || undefined })}
        >
          <option value="">Anyone: look for counters too</option>
          {choices.strategies.map((name) => (
            <option value={name}>Only the bot {spaced(name)}</option>
          ))}
        </select>
      </Field>
      <Switch isOn={!!options.keepsSheets} onChange={(keepsSheets) => change({ keepsSheets })}>
        Keep the sheets, and try no other builds
      </Switch>
    </>
  );
}
