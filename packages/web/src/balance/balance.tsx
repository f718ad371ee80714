// The part Balance: a question about the game, which bots answer by playing it many times.
import { titled } from "@fight/documents";
import { withCommas } from "@fight/lang";
import { signal } from "@preact/signals";
import {
  ChartColumn,
  Flame,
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
import { Button, Empty, Field, Loading, Notice, Segments } from "../ui/controls.tsx";
import { keep, keptAs, useKept } from "../ui/kept.ts";
import { Problem } from "../ui/pieces.tsx";
import { BrokenRules } from "../workshop/message.tsx";
import { inWorkshop, useResult } from "../workshop/workshop.ts";
import { QuestionDetails, SearchDetails } from "./details.tsx";
import type { Choices, Question, Report, SearchOptions, SearchReport } from "./questions.ts";
import { ReportView, Running } from "./report.tsx";
import { Run, Search } from "./run.ts";
import { Searching, SearchView } from "./search-report.tsx";
import { OVERPOWERED } from "./wording.ts";
import "../workshop/workshop.css";
import "./balance.css";

/** It goes on while the admin looks at another part, and its report is there when they come back. */
const latestRun = signal<Run | Search | undefined>(undefined);

type Asked = Question | { readonly kind: "overpowered" };

interface Form {
  readonly question?: Asked;
  readonly search?: SearchOptions;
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
}: Choices): [Asked, string, LucideIcon][] {
  const all: [Asked | false | undefined, string, LucideIcon][] = [
    [isHouseRules && { kind: "house rules" }, "What do our house rules change?", GitCompareArrows],
    [{ kind: "fair" }, "Who wins, and how?", Scale],
    [{ kind: "overpowered" }, OVERPOWERED, Flame],
    [{ kind: "strongest" }, "Which character is the strongest?", Trophy],
    [
      number && { kind: "sweep", name: number.name, values: number.values },
      "What if a number were different?",
      TrendingUp,
    ],
    [hasVariants && { kind: "variant" }, "What does a variant change?", Shuffle],
  ];
  return all.filter((each): each is [Asked, string, LucideIcon] => !!each[0]);
}

const SIZES = [1_000, 10_000, 100_000];

function begin(start: () => Run | Search): void {
  latestRun.value?.abandon();
  latestRun.value = start();
}

function statusOf(run: Run | Search): string {
  if (run instanceof Search) return run.outcome.value ? "The search is over." : "The search is under way.";
  return run.outcome.value ? "The matches are over." : "The matches are being played.";
}

/** The first change to a bundled game makes a new game, which takes the form with it. */
function moveForm(from: Game, to: Game): void {
  keep(formKey(to), keptAs<Form>(formKey(from)));
}

function Results({ game, run, onAskMore }: { game: Game; run?: Run | Search; onAskMore: () => void }): VNode {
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
  if (!outcome) return run instanceof Search ? <Searching search={run} /> : <Running run={run} />;
  if (outcome instanceof Error) return <Problem error={outcome} />;
  if (run instanceof Search)
    return (
      <SearchView
        {...{ game, search: run, report: outcome as SearchReport }}
        onSearch={(...given) => begin(() => new Search(...given))}
        onSave={(saved) => moveForm(game, saved)}
      />
    );
  return (
    <>
      {run.game.files !== game.files && (
        <Notice tone="warn">The rules have changed since these matches were played.</Notice>
      )}
      <ReportView run={run} report={outcome as Report} onAskMore={onAskMore} />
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
  const run = latestRun.value?.gameId === game.id ? latestRun.value : undefined;
  const [page, results, shown] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null), useRef(run)];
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
  const isSearch = question.kind === "overpowered";
  const { against, ...wanted } = form.search ?? { effort: "normal" };
  // The strategy may have left the rules since it was picked.
  const options = { ...wanted, against: choices.strategies.find((name) => name === against) };
  const start = (): Run | Search => {
    const shared = { lineUp, seed: seed.trim() || String(Math.floor(Math.random() * 1_000_000)) };
    if (isSearch) return new Search(game, { ...shared, ...options });
    const entrants = charactersOf(game).map(({ value: { name, sheet } }) => ({ name, sheet }));
    return new Run(game, {
      ...shared,
      question: question.kind === "strongest" && question.entrants ? { ...question, entrants } : question,
      matches,
    });
  };
  const askMore = (): void => {
    change({ question: { kind: "overpowered" } });
    // On a phone the form is out of sight, and the focus brings it back.
    page.current!.querySelector<HTMLElement>('[name="question"][value="overpowered"]')!.focus();
  };
  const seedField = (
    <Field label="Seed" hint="The same seed gives the same figures again.">
      <input
        placeholder="New dice each time"
        value={seed}
        onInput={({ currentTarget }) => change({ seed: currentTarget.value })}
      />
    </Field>
  );
  return (
    <div class="page wide balance" ref={page}>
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
                value={each.kind}
                checked={each.kind === question.kind}
                onChange={() => change({ question: each })}
              />
              <Icon aria-hidden size={20} />
              {words}
            </label>
          ))}
        </fieldset>
        {isSearch ? (
          <SearchDetails {...{ choices, options }} onChange={(search) => change({ search })} />
        ) : (
          <QuestionDetails {...{ game, choices, question }} onChange={(next) => change({ question: next })} />
        )}
        {question.kind !== "strongest" && (
          <details class={isSearch ? "without-bots" : undefined} open={question.kind === "variant"}>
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
        {isSearch ? (
          <details>
            <summary>
              Dice <span class="muted">{seed.trim() ? `seed ${seed.trim()}` : "new each time"}</span>
            </summary>
            {seedField}
          </details>
        ) : (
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
              {seedField}
            </div>
          </details>
        )}
        <Button kind="primary" icon={Play} onClick={() => begin(start)}>
          {isSearch ? "Start the search" : "Play the matches"}
        </Button>
      </div>
      <div class="stack results" ref={results}>
        <p class="unseen" role="status">
          {run && statusOf(run)}
        </p>
        <Results key={run} game={game} run={run} onAskMore={askMore} />
      </div>
    </div>
  );
}
