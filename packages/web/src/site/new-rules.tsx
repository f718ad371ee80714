// Changes the league's rules, after showing what that would do.
import type { Calls } from "@fight/server/protocol";
import { FileUp, RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { readRulesFiles } from "../share/archive.ts";
import { go } from "../shell/route.ts";
import { Blocks } from "../ui/blocks.tsx";
import { Button, Notice, toast } from "../ui/controls.tsx";
import { chooseFiles } from "../ui/files.ts";
import { call, change, type Output } from "./calls.ts";
import { orToast, useForm, useWork } from "./forms.tsx";

type Request = Calls["upgrade"]["input"];
type Typed = Partial<Record<"rename" | "drop" | "replace" | "fill" | "reason", string>>;

const listIn = (text = ""): string[] =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

function pairsIn(text?: string): [string, string][] {
  return listIn(text).map((pair) => {
    const [name, value] = pair.split(/\s*=\s*(.*)/s);
    if (value === undefined) throw new Error(`"${pair}" needs an = in it.`);
    return [name!, value];
  });
}

/** The file that begins a game goes first. House rules come before the game that they extend. */
async function readChosen(chosen: readonly File[]): Promise<Request["files"]> {
  const files = Object.entries(await readRulesFiles(chosen)).map(([path, text]) => ({ path, text }));
  const rank = ({ text }: { text: string }): number =>
    /^extends\s/m.test(text) ? 0 : /^game\s/m.test(text) ? 1 : 2;
  return files.sort((a, b) => rank(a) - rank(b));
}

export function NewRulesPage(): VNode {
  const [form, work] = [useForm<Typed>({}), useWork()];
  const [chosen, setChosen] = useState<Pick<Request, "files">>();
  // What is applied is exactly what was last shown, whatever has been typed since.
  const [plan, setPlan] = useState<{ request: Request; shown: Output<"upgrade"> }>();
  const preview = (source: Pick<Request, "files">): void => {
    setChosen(source);
    setPlan(undefined);
    work.run(async () => {
      const { rename, drop, replace, fill } = form.values;
      const request = {
        ...source,
        drop: listIn(drop),
        rename: pairsIn(rename),
        replace: pairsIn(replace),
        fill: pairsIn(fill),
      };
      setPlan({ request, shown: await call("upgrade", request) });
    });
  };
  const apply = (): void =>
    work.run(async () => {
      await change("upgrade", { ...plan!.request, reason: form.values.reason, apply: true });
      toast("The new rules are in force.");
      go("organise");
    });
  const choose = async (): Promise<void> =>
    preview({ files: await readChosen(await chooseFiles({ accept: ".fight,.zip,.txt", multiple: true })) });
  return (
    <div class="page narrow">
      <h1>Change the rules</h1>
      <p>
        Nothing changes until you have seen what it would do. Matches under way end by the rules that they
        began with.
      </p>
      <div class="stack">
        <Button icon={FileUp} onClick={() => orToast(choose())}>
          Choose rules files, or a zip
        </Button>
        <Button icon={RefreshCw} onClick={() => preview({})}>
          Read the site's own files again
        </Button>
      </div>
      {work.problem}
      {chosen && !plan?.shown.isSame && (
        <details open={!!work.problem}>
          <summary>Move, drop or fill stored values</summary>
          <div class="stack">
            {form.text("rename", "Rename", { hint: "Fields to move, as old = new." })}
            {form.text("drop", "Drop", { hint: "Fields whose values may go." })}
            {form.text("replace", "Replace", { hint: "Members of a kind, as old = new." })}
            {form.text("fill", "Fill", { hint: "New fields, as field = value." })}
            <Button onClick={() => preview(chosen)}>Try again</Button>
          </div>
        </details>
      )}
      {plan?.shown.isSame && <Notice>The league has these rules already.</Notice>}
      {plan && !plan.shown.isSame && (
        <div class="card stack">
          <h2>What would change</h2>
          <Blocks blocks={plan.shown.blocks} />
          {form.text("reason", "Why, for the history")}
          <Button kind="primary" disabled={work.isBusy} onClick={apply}>
            Use these rules
          </Button>
        </div>
      )}
    </div>
  );
}
