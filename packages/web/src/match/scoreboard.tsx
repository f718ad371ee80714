// A card for each side: who is on it, how it stands, and whether it is waited for.
import { rounded } from "@fight/documents";
import { FIGHTERS, type SeatView } from "@fight/host";
import { spaced } from "@fight/lang";
import type { StatusLine } from "@fight/runtime";
import { Bot, Crown } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { sideColour } from "../ui/pieces.tsx";
import type { Cast, Side } from "./cast.ts";
import "./scoreboard.css";

function Meter({ label, value, full }: NonNullable<StatusLine["meters"]>[number]): VNode {
  const before = useRef(value);
  const change = useMemo(() => {
    const difference = value - before.current;
    before.current = value;
    return difference;
  }, [value]);
  const share = full > 0 ? Math.max(0, Math.min(1, value / full)) : 0;
  return (
    <div class="meter" role="img" aria-label={`${label}: ${value} of ${full}`}>
      <div class="bar" style={{ "--share": share }} />
      <p>
        <b>{rounded(value)}</b> {label}
        {change !== 0 && (
          <ins key={value} class={change < 0 ? "down" : "up"}>
            {change < 0 ? `−${rounded(-change)}` : `+${rounded(change)}`}
          </ins>
        )}
      </p>
    </div>
  );
}

function Standing({ line, isNamed }: { line: StatusLine; isNamed?: boolean }): VNode {
  const { name, meters = [], isOut } = line;
  // The text may give a meter's number too, for screens that have no bars.
  const metered = meters.map(({ label, value }) => `${rounded(value)} ${label}`.toLowerCase());
  const text = line.text
    .split(", ")
    .filter((part) => !metered.includes(part.toLowerCase()))
    .join(", ");
  return (
    <div class={`standing${isNamed ? " named" : ""}`}>
      {isNamed && <strong>{name}</strong>}
      {!isOut && meters.map((meter) => <Meter key={meter.label} {...meter} />)}
      {(isOut || text) && <p class="status">{isOut ? "Out" : text}</p>}
    </div>
  );
}

interface ScoreboardProps {
  readonly cast: Cast;
  readonly status: readonly StatusLine[];
  readonly seats: SeatView["seats"];
  readonly waitingFor: readonly string[];
  readonly winners: readonly string[];
}

function Card({
  cast,
  side,
  position,
  status,
  seats,
  waitingFor,
  winners,
}: ScoreboardProps & { side: Side; position: number }): VNode {
  const names = side.members.map(({ name }) => name);
  const lines = status.filter(({ name }) => cast.sideOf.get(name) === position);
  const helpers = side.members.filter(({ role }) => role !== FIGHTERS);
  const isAwaited = names.some((name) => waitingFor.includes(name));
  // All names are of one size, so that the sides' meters line up.
  const hasLongName = cast.sides.some(({ name }) => name.length > 14);
  const isBots = names.length > 0 && names.every((name) => seats.find((seat) => seat.name === name)?.bot);
  return (
    <div
      class="side-card"
      style={sideColour(lines.length > 0 && lines.every(({ isOut }) => isOut) ? undefined : position)}
      role="group"
      aria-label={side.name}
    >
      <p class={`side-name${hasLongName ? " long" : ""}`}>
        <span>{side.name}</span>
        {names.some((name) => winners.includes(name)) && <Crown role="img" aria-label="wins" size={18} />}
        {isBots && <Bot role="img" aria-label="played by a bot" size={16} />}
        {isAwaited && <i role="img" aria-label="to play" />}
      </p>
      {lines.map((line) => (
        <Standing key={line.name} line={line} isNamed={line.name !== side.name} />
      ))}
      {helpers.length > 0 && (
        <p class="status">{helpers.map(({ name, role }) => `${name} (${spaced(role)})`).join(", ")}</p>
      )}
    </div>
  );
}

export function Scoreboard(props: ScoreboardProps): VNode {
  const { cast, status } = props;
  return (
    <div
      class={`scoreboard${cast.sides.length === 2 ? " duel" : ""}`}
      tabIndex={0}
      role="region"
      aria-label="How things stand"
    >
      {cast.sides.map((side, position) => (
        <Card key={position} {...props} side={side} position={position} />
      ))}
      {status
        .filter(({ name }) => !cast.sideOf.has(name))
        .map((line) => (
          <Standing key={line.name} line={line} isNamed={line.name !== ""} />
        ))}
    </div>
  );
}
