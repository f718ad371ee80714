// The match beside the editor. After each edit it is played again, with the same dice and answers as far as they fit.
import { counted } from "@fight/lang";
import { Dices, RotateCcw, Undo2, Users } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useEngine } from "../engine/engine.ts";
import type { LineUp } from "../engine/line-up.ts";
import type { TrialStep } from "../engine/matches.ts";
import { type Game, withBundled } from "../games/games.ts";
import { MatchScreen } from "../match/match-screen.tsx";
import { newId } from "../saved/shelf.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { keep, keptAs } from "../ui/kept.ts";
import { Unready } from "../ui/pieces.tsx";
import { LineUpPicker } from "./line-up-picker.tsx";
import { OpenMatch } from "./open-match.ts";
import "./play.css";

interface Trial {
  /** Without one, it is the game's usual line-up as the rules now have it. */
  readonly lineUp?: LineUp;
  readonly seed: string;
  /** Those that no longer fit are kept until another answer is given, so that undoing an edit brings them back. */
  readonly steps: readonly TrialStep[];
}

const keyOf = (game: Game): string => `${game.id}/trial`;

/** Chooses the match that will be beside the editor. */
export const setTrial = (game: Game, trial: Trial): void => keep(keyOf(game), trial);

/** The match waits for a pause in the typing. */
const DELAY_MS = 350;

function LineUpDialog(props: {
  game: Game;
  lineUp?: LineUp;
  onChange: (lineUp?: LineUp) => void;
  onClose: () => void;
}): VNode {
  const { game, onChange, onClose } = props;
  const usual = useEngine((api) => api.usualLineUp(withBundled(game)), [game]);
  const lineUp = props.lineUp ?? usual.value;
  return (
    <Dialog title="Line-up" onClose={onClose}>
      {lineUp ? (
        <LineUpPicker game={game} value={lineUp} onChange={onChange} />
      ) : (
        <Unready error={usual.error} />
      )}
      <div class="halves">
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
        <Button onClick={() => onChange(undefined)}>Use the usual one</Button>
      </div>
    </Dialog>
  );
}

export function TrialMatch({ game }: { game: Game }): VNode {
  const key = keyOf(game);
  const trial = (): Trial => keptAs<Trial>(key) ?? { seed: "1", steps: [] };
  const now = useRef({ game, fitted: 0 }).current;
  now.game = game;
  const [isPicking, setPicking] = useState(false);
  const [, setChanges] = useState(0);
  const match = useMemo(() => {
    const match: OpenMatch = new OpenMatch(key, {
      async open(api, table) {
        const files = withBundled(now.game);
        const { lineUp = await api.usualLineUp(files), seed, steps } = trial();
        const update = await api.trial(table, files, { lineUp, seed, steps });
        now.fitted = update.fitted;
        return update;
      },
      save(_update, _view, command) {
        if (!command) return;
        const { prompt } = match.scene.peek()!.view;
        const step = { asked: prompt?.kind === "question" ? prompt.name : undefined, command };
        keep(key, { ...trial(), steps: [...trial().steps.slice(0, now.fitted++), step] });
      },
    });
    return match;
  }, [key]);
  useEffect(() => () => match.close(), [match]);
  useEffect(() => {
    const timer = setTimeout(() => match.open(), match.scene.peek() ? DELAY_MS : 0);
    return () => clearTimeout(timer);
  }, [match, game]);

  const change = (more: Partial<Trial>): void => {
    keep(key, { ...trial(), ...more });
    setChanges((count) => count + 1);
    match.open();
  };
  const [scene, error, { steps, lineUp }] = [match.scene.value, match.error.value, trial()];
  // Each keystroke brings a new game, and must not draw the whole match again.
  const screen = useMemo(() => scene && <MatchScreen {...scene} home={match} paced="never" />, [scene]);
  const unfit = steps.length - now.fitted;
  const standing = error
    ? `Not up to date. ${error.message.split("\n")[0]}`
    : unfit > 0
      ? `Your last ${counted(unfit, "answer")} no longer ${unfit === 1 ? "fits" : "fit"}.`
      : "Plays again after each edit.";
  return (
    <>
      <div class="trial-bar">
        <p class="small muted" role="status">
          {scene && standing}
        </p>
        <Button
          kind="quiet"
          icon={Undo2}
          label="Take back my last answer"
          disabled={now.fitted === 0}
          onClick={() => change({ steps: steps.slice(0, now.fitted - 1) })}
        />
        <Button
          kind="quiet"
          icon={RotateCcw}
          label="Start again with the same dice"
          onClick={() => change({ steps: [] })}
        />
        <Button
          kind="quiet"
          icon={Dices}
          label="Start again with new dice"
          onClick={() => change({ steps: [], seed: newId() })}
        />
        <Button kind="quiet" icon={Users} label="Change the line-up" onClick={() => setPicking(true)} />
      </div>
      {scene?.fault && (
        <pre class="trial-fault" tabIndex={0} role="alert">
          {scene.fault}
        </pre>
      )}
      {screen ?? <Unready error={error} />}
      {isPicking && (
        <LineUpDialog
          {...{ game, lineUp }}
          onChange={(next) => change({ lineUp: next, steps: [] })}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
