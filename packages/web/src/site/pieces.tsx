// Small things that several of the site's pages show.
import type { LinkView } from "@fight/server/protocol";
import { ChevronRight, Copy } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { encode } from "uqr";
import { Button, Dialog } from "../ui/controls.tsx";
import { copyText } from "../ui/files.ts";

type Children = { readonly children?: ComponentChildren };

export function Section({ title, children }: Children & { title: string }): VNode {
  return (
    <section class="stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A list of `Row`s, or nothing if there are none. */
export function Rows({ title, rows }: { title: string; rows: readonly VNode[] }): VNode | null {
  return rows.length === 0 ? null : (
    <Section title={title}>
      <ul class="rows card">{rows}</ul>
    </Section>
  );
}

/** With `href` its words are a link. Its children are buttons beside them. */
export function Row({
  title,
  detail,
  href,
  children,
}: Children & { title: string; detail?: string; href?: string }): VNode {
  const words = (
    <span>
      <strong>{title}</strong>
      {detail && <span class="small muted">{detail}</span>}
    </span>
  );
  return (
    <li>
      {href === undefined ? (
        <div>{words}</div>
      ) : (
        <a href={href}>
          {words}
          {!children && <ChevronRight aria-hidden size={18} />}
        </a>
      )}
      {children}
    </li>
  );
}

export const untilWords = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function QrCode({ text }: { text: string }): VNode {
  const { data, size } = encode(text, { border: 3 });
  const path = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <path d={path} />
    </svg>
  );
}

export function LinkDialog({
  link,
  onClose,
}: {
  link: LinkView & { url: string };
  onClose: () => void;
}): VNode {
  const isInvitation = link.kind === "invitation";
  return (
    <Dialog title={isInvitation ? "An invitation" : `${link.name}'s link`} onClose={onClose}>
      <p>
        {isInvitation
          ? "Anyone who has it can join as a player"
          : `Whoever opens it is signed in as ${link.name}. It works once`}
        , until {untilWords(link.expires)}. It is shown only now.
      </p>
      <QrCode text={link.url} />
      <div class="line">
        <input
          aria-label="The link"
          readOnly
          value={link.url}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon={Copy} label="Copy the link" onClick={() => void copyText(link.url, "The link")} />
      </div>
    </Dialog>
  );
}
