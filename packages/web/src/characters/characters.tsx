// The part in which characters are made, and their sheets go in and out.
import { FIGHTERS, SHEET_BYTES } from "@fight/host";
import { Download, Pencil, Plus, Swords, Trash2, UserRoundPlus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { askEngine, useEngine } from "../engine/engine.ts";
import type { Sheet, Summary } from "../engine/sheets.ts";
import { type Game, withBundled } from "../games/games.ts";
import { bookingKey } from "../play/booking.tsx";
import { MatchList, WithMatch } from "../play/match-list.tsx";
import { newId } from "../saved/shelf.ts";
import type { PartProps } from "../shell/part.ts";
import { address, go } from "../shell/route.ts";
import { Button, Empty, toast } from "../ui/controls.tsx";
import { download, fileName } from "../ui/files.ts";
import { keep } from "../ui/kept.ts";
import { Avatar, FileDrop, Pairs, Problem, sideColour, Unready } from "../ui/pieces.tsx";
import "./characters.css";
import { Creating, NewCharacter } from "./creating.tsx";
import { charactersOf, type SavedCharacter, savedCharacters } from "./saved-characters.ts";
import { SheetEditor } from "./sheet-editor.tsx";

function Card({
  summary,
  colour,
  children,
}: {
  summary: Summary;
  colour?: number;
  children: ComponentChildren;
}): VNode {
  return (
    <article class="card character" style={sideColour(colour)}>
      <h3>
        <Avatar name={summary.name} />
        {summary.name}
      </h3>
      <Pairs pairs={summary.fields} />
      {Object.entries(summary.notes ?? {}).map(([heading, text]) => (
        <p class="small note">
          <span class="muted">{heading}</span> {text}
        </p>
      ))}
      {children}
    </article>
  );
}

async function playAs(game: Game, { name, sheet }: Sheet): Promise<void> {
  const usual = await askEngine((api) => api.usualLineUp(withBundled(game)));
  const places = usual.places.toSpliced(0, 1, { side: 0, role: FIGHTERS, name, sheet });
  keep(bookingKey(game, "play"), { lineUp: { ...usual, places } });
  go(game.id, "play");
}

function remove(id: string, character: SavedCharacter): void {
  void savedCharacters.remove(id);
  toast(`${character.name} is deleted.`, {
    label: "Undo",
    act: () => void savedCharacters.save(id, character),
  });
}

async function importSheet(game: Game, file: File): Promise<string[]> {
  if (file.size > SHEET_BYTES) return [`${file.name} is too large to be a sheet.`];
  const bytes = new Uint8Array(await file.arrayBuffer());
  const read = await askEngine((api) => api.importSheet(withBundled(game), file.name, bytes));
  if ("faults" in read) return read.faults;
  if (!charactersOf(game).some(({ value }) => value.sheet === read.sheet))
    await savedCharacters.save(newId(), { game: game.id, ...read });
  return [];
}

function Roster({ game }: { game: Game }): VNode {
  const [faults, setFaults] = useState<string[]>([]);
  const { value, error } = useEngine(
    async (api) => {
      const saved = charactersOf(game);
      return {
        saved,
        ...(await api.roster(
          withBundled(game),
          saved.map(({ value }) => value),
        )),
      };
    },
    [game, savedCharacters.items.value],
  );
  if (!value || error) return <Unready error={error} />;
  const importAll = async (files: File[]): Promise<void> => {
    const tried = files.map((file) =>
      importSheet(game, file).catch(({ message }: Error) => [`${file.name}: ${message}`]),
    );
    setFaults((await Promise.all(tried)).flat());
  };
  const make = (
    <Button kind="primary" icon={Plus} href={address(game.id, "characters", "new")}>
      Make a character
    </Button>
  );
  return (
    <div class="page">
      <div class="row spread">
        <h1>Characters</h1>
        {value.saved.length > 0 && make}
      </div>
      <MatchList game={game} part="characters" title="Half made" />
      {value.saved.length === 0 ? (
        <Empty icon={UserRoundPlus} title="Nobody of your own yet">
          <p>Make one by the game's rules, or start from one of those below.</p>
          {make}
        </Empty>
      ) : (
        <div class="grid">
          {value.saved.map(({ id, value: character }, at) => (
            <Card key={id} summary={value.own[at]!} colour={value.saved.length - 1 - at}>
              {value.own[at]!.faults.map((fault) => (
                <p class="fault">{fault}</p>
              ))}
              <div class="row">
                <Button icon={Swords} onClick={() => void playAs(game, character)}>
                  Play
                </Button>
                <Button
                  kind="quiet"
                  icon={Pencil}
                  label={`Edit ${character.name}`}
                  href={address(game.id, "characters", "edit", id)}
                />
                <Button
                  kind="quiet"
                  icon={Download}
                  label={`Download ${character.name}'s sheet`}
                  onClick={() => download(`${fileName(character.name)}.yaml`, character.sheet)}
                />
                <Button
                  kind="quiet"
                  icon={Trash2}
                  label={`Delete ${character.name}`}
                  onClick={() => remove(id, character)}
                />
              </div>
            </Card>
          ))}
        </div>
      )}
      {faults.length > 0 && <Problem error={["The rules do not accept that sheet.", ...faults].join("\n")} />}
      <FileDrop label="Open sheets" multiple onFiles={(files) => void importAll(files)}>
        <p class="muted">Was a sheet sent to you? Drop its file here.</p>
      </FileDrop>
      {value.samples.length > 0 && <h2>Ready-made</h2>}
      <div class="grid">
        {value.samples.map((sample) => (
          <Card summary={sample}>
            <div class="row">
              <Button href={address(game.id, "characters", "copy", sample.name)}>
                Start from {sample.name}
              </Button>
            </div>
          </Card>
        ))}
      </div>
    </div>
  );
}

export function Characters({ game, path: [place, word] }: PartProps): VNode {
  const saved = place === "edit" ? savedCharacters.get(word ?? "") : undefined;
  if (place === "new") return <NewCharacter game={game} />;
  if (place === "form" || place === "copy") return <SheetEditor key={word} game={game} sample={word} />;
  if (saved) return <SheetEditor key={word} game={game} id={word} saved={saved} />;
  if (place !== "match") return <Roster game={game} />;
  return (
    <WithMatch id={word} backTo={address(game.id, "characters")}>
      {(id, match) => <Creating key={id} game={game} id={id} saved={match} />}
    </WithMatch>
  );
}
