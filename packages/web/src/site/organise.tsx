// The organiser's page: people, appeals, and the league as a whole.
import { capitalised } from "@fight/lang";
import type { LinkView, Member, Role } from "@fight/server/protocol";
import { BookOpen, Download, Link, UserPlus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { address } from "../shell/route.ts";
import { Button, toast } from "../ui/controls.tsx";
import { download, fileName } from "../ui/files.ts";
import { Unready } from "../ui/pieces.tsx";
import { call, change, session, useCall } from "./calls.ts";
import { Appeals, Correct } from "./corrections.tsx";
import { NewEvent, RecordResult } from "./event-tools.tsx";
import { Act, orToast } from "./forms.tsx";
import { LinkDialog, Row, Rows, Section, untilWords } from "./pieces.tsx";
import { startAction } from "./you.tsx";

const ROLES = [
  { name: "player", title: "Player" },
  { name: "referee", title: "Referee" },
  { name: "organiser", title: "Organiser" },
  { name: "removed", title: "Removed from the site" },
];

const POWERS: Record<Role, string> = {
  player: "A player makes characters, and plays.",
  referee: "A referee can also judge the matches of others, and see their secrets.",
  organiser: "An organiser can do all that is on this page, and sign in as anyone.",
};

function ChangeMember({ id, name, role }: Member): VNode {
  const run = (wanted: { role: Role | "removed" }): Promise<object> =>
    wanted.role === "removed"
      ? change("member.remove", { id })
      : change("member.role", { id, role: wanted.role });
  return (
    <Act<{ role: Role | "removed" }> label="Role" title={name} submit="Save" first={{ role }} run={run}>
      {(form) => [
        form.select("role", "Role", ROLES),
        form.values.role !== "removed" ? (
          <p>{POWERS[form.values.role]}</p>
        ) : (
          <p>
            {name} is signed out everywhere, and all open invitations are withdrawn. Their characters stay in
            the league.
          </p>
        ),
      ]}
    </Act>
  );
}

async function saveBackup(): Promise<void> {
  download(
    `${fileName(session.value!.title!)}-${new Date().toISOString().slice(0, 10)}.json`,
    (await call("backup", {})).text,
  );
  toast("The backup holds every secret, so keep it to yourself.");
}

export function OrganisePage(): VNode {
  const [people, game, home] = [useCall("people", {}), useCall("game", {}), useCall("home", {})];
  const [link, setLink] = useState<LinkView & { url: string }>();
  if (!people.value || !game.value) return <Unready error={people.error ?? game.error} />;
  const { members, unclaimed, links, appeals } = people.value;
  const makeLink = (name?: string): void => orToast(change("link.new", { name }).then(setLink));
  const linkButton = (name: string): VNode => (
    <Button kind="quiet" icon={Link} label={`A link that signs ${name} in`} onClick={() => makeLink(name)} />
  );
  const others = home.value?.matches.filter(({ isMine, kind }) => !isMine && kind !== "outside") ?? [];
  return (
    <div class="page narrow">
      <h1>Organise</h1>
      <Button kind="primary" icon={UserPlus} onClick={() => makeLink()}>
        Invite players
      </Button>
      <Appeals appeals={appeals} />
      <Rows
        title="Members"
        rows={members.map((member) => (
          <Row key={member.id} title={member.name} detail={capitalised(member.role)}>
            {linkButton(member.name)}
            <ChangeMember {...member} />
          </Row>
        ))}
      />
      <Rows
        title="Not on the site"
        rows={unclaimed.map((name) => (
          <Row key={name} title={name} detail="Their link lets them in">
            {linkButton(name)}
          </Row>
        ))}
      />
      <Rows
        title="Open links"
        rows={links.map(({ id, kind, name, expires }) => (
          <Row
            key={id}
            title={
              name === undefined
                ? kind === "invitation"
                  ? "An invitation"
                  : "An organiser's link"
                : `${name}'s link`
            }
            detail={`Until ${untilWords(expires)}`}
          >
            <Button onClick={() => orToast(change("link.withdraw", { id }))}>Withdraw</Button>
          </Row>
        ))}
      />
      <Rows
        title="The rules' actions"
        rows={game.value.actions
          .filter(({ by }) => by === "organiser")
          .map(({ name, title }) => (
            <Row key={name} title={title}>
              <Act label="Do it" title={title} run={() => startAction(name)}>
                {() => <p>It takes effect at once, unless it has questions for you.</p>}
              </Act>
            </Row>
          ))}
      />
      <Section title="The league">
        <NewEvent />
        <RecordResult />
        <Correct />
        {others.length > 0 && (
          <Act<{ match: string }> label="Call a match off" run={(values) => change("match.cancel", values)}>
            {(form) =>
              form.select(
                "match",
                "Which",
                others.map(({ id, title }) => ({ name: id, title })),
              )
            }
          </Act>
        )}
        <Act<{ matches: number }>
          label="Matches at once"
          submit="Save"
          first={{ matches: game.value.matchLimit }}
          run={(values) => change("match-limit", values)}
        >
          {(form) => form.number("matches", "How many a character can be in", { isRequired: true })}
        </Act>
        <Button icon={BookOpen} href={address("new-rules")}>
          Change the rules
        </Button>
        <Button icon={Download} onClick={() => orToast(saveBackup())}>
          Download a backup
        </Button>
      </Section>
      {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
    </div>
  );
}
