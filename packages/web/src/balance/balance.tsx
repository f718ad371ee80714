// The part Balance: a question about the game, which bots answer by playing it many times.
import { titled } from "@fight/documents";
import { withCommas } from "@fight/lang";
import { signal } from "@preact/signals";
import {
  ChartColumn,
  GitCompareArrows,
  type LucideIcon,
  Play,
  Scale,
  Shuffle,
  TrendingUp,
  Trophy,
} from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { charactersOf, withCurrentSheets } from "../characters/saved-characters.ts";
import { useEngine } from "../engine/engine.ts";
import type { LineUp } from "../engine/line-up.ts";
import { type Game, withBundled } from "../games/games.ts";
import { LineUpPicker } from "../play/line-up-picker.tsx";
import type { PartProps } from "../shell/part.ts";
import { Button, Empty, Field, Loading, Notice, Segments, Switch } from "../ui/controls.tsx";
import { keep, keptAs, useKept } from "../ui/kept.ts";
import { Problem } from "../ui/pieces.tsx";
import { BrokenRules } from "../workshop/message.tsx";
import { inWorkshop, useResult } from "../workshop/workshop.ts";
import type { Choices, Question } from "./questions.ts";
import { ReportView, Running } from "./report.tsx";
import { Run } from "./run.ts";
import "../workshop/workshop.css";
import "./balance.css";

/** It goes on while the admin looks at another part, and its report is there when they come back. */
const latestRun = signal<Run | undefined>(undefined);

interface Form {
  readonly question?: Question;
  readonly lineUp?: LineUp;
  readonly matches?: number;
  readonly seed?: string;
}

const formKey = (game: Game): string => `${game.id}/balance`;

export function chooseQuestion(game: Game, question: Question, lineUp?: LineUp): void {
  keep(formKey(game), { ...keptAs<Form>(formKey(game)), question, ...(lineUp && { lineUp }) });
}

const lineUpWords = ({ places, variants }: LineUp): string =>
  [places.map(({ name }) => name).join(", "), ...variants.map((name) => titled(name))].join(" · ");

function questionsFor({
  numbers: [number],
  isHouseRules,
  hasVariants,
}: Choices): [Question, string, LucideIcon][] {
  const all: [Question | false | undefined, string, LucideIcon][] = [
    [isHouseRules && { kind: "house rules" }, "What do our house rules change?", GitCompareArrows],
    [{ kind: "fair" }, "Who wins, and how?", Scale],
    [{ kind: "strongest" }, "Which character is the strongest?", Trophy],
    [
      number && { kind: "sweep", name: number.name, values: number.values },
      "What if a number were different?",
      TrendingUp,
    ],
    [hasVariants && { kind: "variant" }, "What does a variant change?", Shuffle],
  ];
  return all.filter((each): each is [Question, string, LucideIcon] => !!each[0]);
}

interface DetailsProps {
  readonly game: Game;
  readonly choices: Choices;
  readonly question: Question;
  readonly onChange: (question: Question) => void;
}

/** What the chosen question needs to be told. */
function QuestionDetails({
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

const SIZES = [1_000, 10_000, 100_000];

function Results({ game, run }: { game: Game; run?: Run }): VNode {
  if (!run)
    return (
      <Empty icon={ChartColumn} title="No matches played yet">
        <p>
          The report says what it found in plain sentences, and claims a difference only when luck cannot
          explain it.
        </p>
      </Empty>
    );
  const outcome = run.outcome.value;
  if (!outcome) return <Running run={run} />;
  if (outcome instanceof Error) return <Problem error={outcome} />;
  return (
    <>
      {run.game.files !== game.files && (
        <Notice tone="warn">The rules have changed since these matches were played.</Notice>
      )}
      <ReportView run={run} report={outcome} />
    </>
  );
}

export function Balance({ game }: PartProps): VNode {
  const [form, setForm] = useKept<Form>(formKey(game), {});
  const change = (more: Form): void => setForm({ ...form, ...more });
  const usual = useEngine((api) => api.usualLineUp(withBundled(game)), [game]).value;
  const lineUp = useMemo(
    () => (form.lineUp ? withCurrentSheets(game, form.lineUp) : usual),
    [form.lineUp, usual],
  );
  const variants = lineUp?.variants ?? [];
  const { result: choices, fault } = useResult(
    () => inWorkshop((api) => api.choicesOf(withBundled(game), variants)),
    [game, variants.join()],
  );
  const run = latestRun.value?.game.id === game.id ? latestRun.value : undefined;
  const [results, shown] = [useRef<HTMLDivElement>(null), useRef(run)];
  useEffect(() => {
    if (run !== shown.current) results.current?.scrollIntoView({ block: "start" });
  }, [run, run?.outcome.value]);
  if (fault) return <BrokenRules game={game} fault={fault} />;
  if (!choices || !lineUp) return <Loading>Reading the rules…</Loading>;

  const questions = questionsFor(choices);
  const question = questions.some(([{ kind }]) => kind === form.question?.kind)
    ? form.question!
    : questions[0]![0];
  const { matches = SIZES[1]!, seed = "" } = form;
  const start = (): void => {
    latestRun.value?.abandon();
    const entrants = charactersOf(game).map(({ value: { name, sheet } }) => ({ name, sheet }));
    latestRun.value = new Run(game, {
      question: question.kind === "strongest" && question.entrants ? { ...question, entrants } : question,
      lineUp,
      matches,
      seed: seed.trim() || String(Math.floor(Math.random() * 1_000_000)),
    });
  };
  return (
    <div class="page wide balance">
      <div class="stack balance-form">
        <h1>Balance</h1>
        <p class="muted">Bots play thousands of matches on this device, and tell you what they find.</p>
        <fieldset class="questions">
          <legend class="unseen">What do you want to know?</legend>
          {questions.map(([each, words, Icon]) => (
            <label>
              <input
                type="radio"
                name="question"
                checked={each.kind === question.kind}
                onChange={() => change({ question: each })}
              />
              <Icon aria-hidden size={20} />
              {words}
            </label>
          ))}
        </fieldset>
        <QuestionDetails {...{ game, choices, question }} onChange={(next) => change({ question: next })} />
        {question.kind !== "strongest" && (
          <details open={question.kind === "variant"}>
            <summary>
              Line-up <span class="muted">{lineUpWords(lineUp)}</span>
            </summary>
            <LineUpPicker
              game={game}
              value={lineUp}
              isAllBots
              onChange={(next) => change({ lineUp: next })}
            />
          </details>
        )}
        <details>
          <summary>
            Matches{" "}
            <span class="muted">
              {withCommas(matches)}
              {question.kind === "fair" ? "" : " for each case"}
            </span>
          </summary>
          <div class="stack">
            <Segments
              label="How many matches"
              options={SIZES.map((size) => [String(size), withCommas(size)])}
              value={String(matches)}
              onChange={(size) => change({ matches: Number(size) })}
            />
            <p class="small muted">More matches take longer, and can show a smaller difference.</p>
            <Field label="Seed" hint="The same seed gives the same figures again.">
              <input
                placeholder="New dice each time"
                value={seed}
                onInput={({ currentTarget }) => change({ seed: currentTarget.value })}
              />
            </Field>
          </div>
        </details>
        <Button kind="primary" icon={Play} onClick={start}>
          Play the matches
        </Button>
      </div>
      <div class="stack results" ref={results}>
        <p class="unseen" role="status">
          {run && (run.outcome.value ? "The matches are over." : "The matches are being played.")}
        </p>
        <Results key={run} game={game} run={run} />
      </div>
    </div>
  );
}
