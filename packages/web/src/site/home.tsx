// The hall: what waits for you, and then all that is going on.
import { spaced } from "@fight/lang";
import type { ChallengeView, EventMatchView, MatchSummary } from "@fight/server/protocol";
import { Swords, UserPlus } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Poster } from "../games/poster.tsx";
import { address, go } from "../shell/route.ts";
import { Button, Empty } from "../ui/controls.tsx";
import { Unready } from "../ui/pieces.tsx";
import { change, me, revision, session, useCall } from "./calls.ts";
import { billingOf, NewChallenge } from "./challenge.tsx";
import { Act } from "./forms.tsx";
import { Row, Rows } from "./pieces.tsx";
import { turns } from "./socket.ts";

const KINDS = {
  league: "League match",
  friendly: "Friendly",
  action: "Action",
  creation: "A new character",
  outside: "Played elsewhere",
};

const matchRow = ({ id, title, kind, event }: MatchSummary): VNode => (
  <Row key={id} title={title} detail={event ?? KINDS[kind]} href={address("match", id)} />
);

function challengeRow(challenge: ChallengeView): VNode {
  const { id, event, starter, variants, isFriendly } = challenge;
  const detail = [
    event ? `${event.name}, about to start` : `${starter}'s ${isFriendly ? "friendly " : ""}challenge`,
    ...variants,
  ].join(" · ");
  return <Row key={id} title={billingOf(challenge)} detail={detail} href={address("challenge", id)} />;
}

/** Until the match is called, its row leads to `eventPage`, if there is one to go to. */
export function eventMatchRow(
  { event, match, title, canCall, challenge }: EventMatchView,
  eventPage?: string,
): VNode {
  const href = challenge === undefined ? eventPage : address("challenge", challenge);
  const play = async ({ isSlow }: { isSlow?: boolean }): Promise<void> =>
    go("challenge", (await change("event.call", { event, match, isSlow })).challenge);
  return (
    <Row
      key={`${event} ${match}`}
      title={title}
      detail={`${event}, match ${match}${challenge === undefined ? "" : ", about to start"}`}
      href={href}
    >
      {canCall && (
        <Act label="Play" kind="primary" title={title} submit="Call the match" run={play}>
          {(form) => [
            <p>The other side is told, and it begins when they press Start.</p>,
            form.toggle("isSlow", "Play it over days"),
          ]}
        </Act>
      )}
    </Row>
  );
}

export function Home(): VNode {
  const [home, game] = [useCall("home", {}), useCall("game", {})];
  const [member, title] = [me.value, session.value!.title!];
  // An action that has begun to wait for this member is announced in no other way.
  const known = [...(home.value?.matches ?? []), ...(home.value?.challenges ?? [])].map(({ id }) => id);
  const unknown = home.value ? turns.value.filter((id) => !known.includes(id)).join() : "";
  useEffect(() => void (unknown && revision.value++), [unknown]);
  if (!home.value || !game.value) return <Unready error={home.error ?? game.error} />;
  const { matches, challenges, eventMatches } = home.value;
  const isTurn = ({ id }: { id: string }): boolean => turns.value.includes(id);
  const upcomingRow = (match: EventMatchView): VNode => eventMatchRow(match, address("event", match.event));
  const uncalled = eventMatches.filter(({ challenge }) => challenge === undefined);
  const hasCharacter = game.value.characters.some(
    ({ player, retired }) => player === member?.name && !retired,
  );
  return (
    <>
      <Poster game={{ title }}>
        <h1>{title}</h1>
        <p>{member ? `${member.name}, ${spaced(member.role)}` : "You are watching as a visitor."}</p>
      </Poster>
      <div class="page narrow">
        <div class="your-turn">
          <Rows
            title="Your turn"
            rows={[...challenges.filter(isTurn).map(challengeRow), ...matches.filter(isTurn).map(matchRow)]}
          />
        </div>
        {member &&
          (hasCharacter ? (
            <NewChallenge game={game.value} />
          ) : (
            <Button kind="primary" icon={UserPlus} href={address("you")}>
              Make a character
            </Button>
          ))}
        <Rows
          title="Your matches"
          rows={[
            ...matches.filter((each) => each.isMine && !isTurn(each)).map(matchRow),
            ...uncalled.filter(({ isMine }) => isMine).map(upcomingRow),
          ]}
        />
        <Rows title="Challenges" rows={challenges.filter((each) => !isTurn(each)).map(challengeRow)} />
        <Rows
          title="Being played"
          rows={matches
            .filter(
              (each) => !each.isMine && !isTurn(each) && each.kind !== "action" && each.kind !== "creation",
            )
            .map(matchRow)}
        />
        <Rows
          title="Coming up"
          rows={uncalled
            .filter(({ isMine }) => !isMine)
            .slice(0, 10)
            .map(upcomingRow)}
        />
        {matches.length + challenges.length + eventMatches.length === 0 && (
          <Empty icon={Swords} title="The hall is quiet">
            <p>
              {member
                ? "Challenges and matches show here as they are made."
                : "Matches show here while they are played."}
            </p>
          </Empty>
        )}
      </div>
    </>
  );
}
