// A button that opens a short form, makes one call with it, and shows what came of that.
import type { Block } from "@fight/documents";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Blocks } from "../ui/blocks.tsx";
import { Button, Chip, Dialog, Field, Switch, toast } from "../ui/controls.tsx";
import { Problem } from "../ui/pieces.tsx";

export type Options = readonly (string | { readonly name: string; readonly title: string })[];

const pairsOf = (options: Options): [string, string][] =>
  options.map((each) => (typeof each === "string" ? [each, each] : [each.name, each.title]));

/** Makes the inputs of a form whose values are held under their keys. An input that is left empty has no value. */
export class Form<Values> {
  constructor(
    readonly values: Values,
    readonly set: (changed: Partial<Values>) => void,
  ) {}

  text(key: keyof Values, label: string, { isRequired = false, hint = "" } = {}): VNode {
    return (
      <Field label={label} hint={hint}>
        <input
          required={isRequired}
          autocomplete="off"
          value={String(this.values[key] ?? "")}
          onInput={(event) => this.put(key, event.currentTarget.value || undefined)}
        />
      </Field>
    );
  }

  number(key: keyof Values, label: string, { isRequired = false, hint = "" } = {}): VNode {
    return (
      <Field label={label} hint={hint}>
        <input
          type="number"
          min={1}
          required={isRequired}
          value={String(this.values[key] ?? "")}
          onInput={(event) => this.put(key, event.currentTarget.valueAsNumber || undefined)}
        />
      </Field>
    );
  }

  /** With `none`, it can be left at that. Without, one must be chosen. */
  select(key: keyof Values, label: string, options: Options, none?: string): VNode {
    const pairs = pairsOf(options);
    // What was chosen may have gone from the list since.
    const chosen = pairs.find(([name]) => name === this.values[key])?.[0] ?? "";
    return (
      <Field label={label}>
        <select
          required={none === undefined}
          value={chosen}
          onChange={(event) => this.put(key, event.currentTarget.value || undefined)}
        >
          {(none !== undefined || chosen === "") && <option value="">{none ?? "Choose…"}</option>}
          {pairs.map(([name, title]) => (
            <option value={name}>{title}</option>
          ))}
        </select>
      </Field>
    );
  }

  /** Any number of them, in the order that they were tapped. `isRanked` shows that order. */
  chips(key: keyof Values, label: string, options: Options, { isRanked = false } = {}): VNode | false {
    const chosen = (this.values[key] ?? []) as string[];
    const toggle = (name: string): void =>
      this.put(key, chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
    return (
      options.length > 0 && (
        <fieldset class="field">
          <legend>{label}</legend>
          <div class="row">
            {pairsOf(options).map(([name, title]) => (
              <Chip isOn={chosen.includes(name)} onClick={() => toggle(name)}>
                {isRanked && chosen.includes(name) ? `${chosen.indexOf(name) + 1}. ${title}` : title}
              </Chip>
            ))}
          </div>
        </fieldset>
      )
    );
  }

  toggle(key: keyof Values, label: string): VNode {
    return (
      <Switch isOn={!!this.values[key]} onChange={(isOn) => this.put(key, isOn)}>
        {label}
      </Switch>
    );
  }

  private put(key: keyof Values, value: unknown): void {
    this.set({ [key]: value } as Partial<Values>);
  }
}

export function useForm<Values>(first: Partial<Values>): Form<Values> {
  const [values, setValues] = useState(first as Values);
  return new Form(values, (changed) => setValues((old) => ({ ...old, ...changed })));
}

/** Runs one thing at a time, and keeps its error to show. */
export function useWork(): {
  run(work: () => Promise<unknown>): void;
  isBusy: boolean;
  problem: VNode | undefined;
} {
  const [state, setState] = useState<"busy" | Error>();
  const run = (work: () => Promise<unknown>): void => {
    if (state === "busy") return;
    setState("busy");
    work().then(() => setState(undefined), setState);
  };
  return {
    run,
    isBusy: state === "busy",
    problem: state instanceof Error ? <Problem error={state} /> : undefined,
  };
}

/** For a button that needs no form. */
export const orToast = (work: Promise<unknown>): void =>
  void work.catch(({ message }: Error) => toast(message));

interface ActProps<Values> {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly kind?: "primary" | "quiet" | "danger";
  /** These two are the label, unless they are given. */
  readonly title?: string;
  readonly submit?: string;
  readonly first?: Partial<Values>;
  /** It hides only the button, so that an act which leaves nothing more to do can still show what it did. */
  readonly isHidden?: boolean;
  /** If it gives blocks, they are shown. */
  readonly run: (values: Values) => Promise<{ blocks?: readonly Block[] } | object | void>;
  readonly children: (form: Form<Values>) => ComponentChildren;
}

function ActDialog<Values>({ onClose, ...act }: ActProps<Values> & { onClose: () => void }): VNode {
  const [form, work] = [useForm(act.first ?? {}), useWork()];
  const [shown, setShown] = useState<readonly Block[]>();
  // What the act does may change its own label, as Retire becomes Bring back.
  const [title] = useState(act.title ?? act.label);
  const [sent, setSent] = useState<Values>();
  const submit = (event: Event): void => {
    event.preventDefault();
    setSent(form.values);
    work.run(async () => {
      const { blocks } = ((await act.run(form.values)) ?? {}) as { blocks?: readonly Block[] };
      if (blocks) setShown(blocks);
      else onClose();
    });
  };
  return (
    <Dialog title={title} onClose={onClose}>
      {shown ? (
        <>
          <Blocks blocks={shown} />
          <Button kind="primary" onClick={onClose}>
            Done
          </Button>
        </>
      ) : (
        <form class="stack" onSubmit={submit}>
          {act.children(form)}
          {sent === form.values && work.problem}
          <Button kind="primary" type="submit" disabled={work.isBusy}>
            {act.submit ?? act.label}
          </Button>
        </form>
      )}
    </Dialog>
  );
}

export function Act<Values>(props: ActProps<Values>): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {!props.isHidden && (
        <Button kind={props.kind} icon={props.icon} onClick={() => setOpen(true)}>
          {props.label}
        </Button>
      )}
      {isOpen && <ActDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
