// What has been changed, and what that does to the balance.
import { withCommas } from "@fight/lang";
import { ArrowDown, ArrowRight, ArrowUp, Share2, Swords, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { chooseQuestion } from "../balance/balance.tsx";
import type { Report, Shift } from "../balance/questions.ts";
import type { Run } from "../balance/run.ts";
import { address } from "../shell/route.ts";
import { Button, Notice } from "../ui/controls.tsx";
import { Message } from "../workshop/message.tsx";
import { FEWEST_MATCHES, type Tuner } from "./tuner.ts";
import { type Tuning, valueWords } from "./tuning.ts";

const noEffect = ({ played }: Report): string =>
  played < FEWEST_MATCHES ? "Too few matches were played to tell" : "No clear effect on the balance";

/** The effect in one line. */
export function headline(run: Run | undefined): string {
  const outcome = run?.outcome.value;
  if (!outcome) return "Bots are trying it out…";
  if (outcome instanceof Error) return "Bots could not try it out";
  if (outcome.problems.length > 0) return "Some matches do not finish";
  const shift = outcome.shifts.find(({ isReal }) => isReal);
  return shift ? `${shift.measure}: ${shift.before} → ${shift.after}` : noEffect(outcome);
}

function FromTo({ before, after }: { before: string; after: string }): VNode {
  return (
    <span class="from-to">
      <span class="muted">{before}</span>
      <ArrowRight size={14} aria-label="becomes" />
      <strong>{after}</strong>
    </span>
  );
}

function Shifts({ shifts }: { shifts: readonly Shift[] }): VNode {
  return (
    <ul class="shifts">
      {shifts.map(({ measure, before, after, isUp, isReal }) => (
        <li>
          {isReal &&
            (isUp ? <ArrowUp size={16} aria-label="Up" /> : <ArrowDown size={16} aria-label="Down" />)}
          <span>{measure}</span>
          <FromTo before={before} after={after} />
        </li>
      ))}
    </ul>
  );
}

function Effect({ run }: { run?: Run }): VNode {
  const outcome = run?.outcome.value;
  if (!run || !outcome) {
    const { played = 0, total = 1 } = run?.progress.value ?? {};
    return (
      <>
        <p class="small muted">Bots are playing with your changes, and without them.</p>
        <progress max={total} value={played} aria-label="Matches played" />
      </>
    );
  }
  if (outcome instanceof Error)
    return <Notice tone="warn">Bots could not try it out. {outcome.message}</Notice>;
  const { shifts, problems, played } = outcome;
  const [real, rest] = [true, false].map((isReal) => shifts.filter((shift) => shift.isReal === isReal)) as [
    Shift[],
    Shift[],
  ];
  return (
    <>
      {problems[0] && (
        <Notice tone="bad" title="Some matches do not finish">
          <p class="small">
            <Message text={problems[0].message} />
          </p>
        </Notice>
      )}
      {real.length > 0 ? <Shifts shifts={real} /> : <p>{noEffect(outcome)}.</p>}
      {rest.length > 0 && (
        <details class="small">
          <summary>No more than luck could explain</summary>
          <Shifts shifts={rest} />
        </details>
      )}
      <p class="small muted">
        From {withCommas(played)} matches between bots, who may not play as your members do.{" "}
        <a
          href={address(run.game.id, "balance")}
          onClick={() =>
            chooseQuestion(run.game, { kind: "house rules" }, run.request.variants && outcome.lineUp)
          }
        >
          Look closer in Balance
        </a>
      </p>
    </>
  );
}

export function Summary({
  tuner,
  tuning,
  onShare,
}: {
  tuner: Tuner;
  tuning: Tuning;
  onShare: () => void;
}): VNode {
  const [{ game }, changes, run] = [tuner, tuner.changes, tuner.trial.value];
  const variant = tuner.triedVariant;
  if (changes.length === 0)
    return (
      <p class="muted">
        Nothing is changed yet. When you change something, bots play thousands of matches to show you what it
        does.
      </p>
    );
  return (
    <>
      <ul class="changes">
        {changes.map((control) => (
          <li key={control.id}>
            <span>{control.label}</span>
            <FromTo
              before={valueWords(control, control.original!)}
              after={valueWords(control, control.value)}
            />
            <Button
              kind="quiet"
              icon={Undo2}
              label={`Undo the change to ${control.label}`}
              onClick={() => tuner.change(control.id, control.original!)}
            />
          </li>
        ))}
      </ul>
      {tuning.misfits.length > 0 && (
        <Notice tone="warn" title="Some ready-made characters no longer fit">
          <p class="small">
            <Message text={tuning.misfits[0]!} />
          </p>
        </Notice>
      )}
      <h3 class="eyebrow">What it does to {variant ? variant.title : "the balance"}</h3>
      <Effect run={run} />
      {!variant && changes.some((control) => control.variant) && (
        <p class="small muted">The bots play no variant here. Try your changes to one in Balance.</p>
      )}
      <div class="tune-actions">
        <Button kind="primary" icon={Swords} href={address(game.id, "play")}>
          Play it
        </Button>
        <Button icon={Share2} onClick={onShare}>
          Share
        </Button>
        <Button kind="quiet" href={address(game.id, "write")}>
          See the rules that this wrote
        </Button>
      </div>
    </>
  );
}
