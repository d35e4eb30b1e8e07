// The public side of a game: who is in, the verdict, and what it rests on.

import type { Line, Member, PublicRecord } from "../model";
import { t } from "../words";
import { Avatar, CopyButton, Lines } from "./basics";
import { CompareCode, ShareCode } from "./safety-code";

const MARK = /^\p{Extended_Pictographic}\ufe0f?/u;

const MARKS: Record<string, string> = { santa: "🎅", salary: "💰", poker: "♠️", offer: "🎁", match: "💞" };

export const markOf = ({ game }: { game: string }): string => MARKS[game] ?? "🎲";

export const titleOf = ({ title }: { title: string }): string => title.replace(MARK, "").trim();

function People({ members, me }: { members: Member[]; me: number | null }) {
  return (
    <ul class="people">
      {members.map(({ seat, name, awaited }) => (
        <li key={seat}>
          <Avatar name={name} seat={seat} />
          <bdi>{name}</bdi>
          {seat === me ? <small>{t("page-you")}</small> : awaited && <small>⏳ {t("page-awaited")}</small>}
        </li>
      ))}
    </ul>
  );
}

export function Members({ members, me }: { members: Member[]; me: number | null }) {
  return members.length > 0 ? (
    <section class="card">
      <h2>
        {t("page-members")} <span class="count">{members.length}</span>
      </h2>
      <People members={members} me={me} />
    </section>
  ) : null;
}

export function Verdict({ record }: { record: PublicRecord }) {
  return (
    <section class={`card verdict ${record.verdict}`}>
      <h2>{record.headline}</h2>
      <Lines lines={record.findings} />
    </section>
  );
}

function Points({ kind, lines }: { kind: string; lines: Line[] }) {
  return (
    <ul class={`points ${kind}`}>
      {lines.map((line, index) => (
        <li key={index}>{line.text}</li>
      ))}
    </ul>
  );
}

/** Only a member shares a code as their own. A file may be of a game in which a fake has the reader's place. */
export function Grounds({ record, isOwn }: { record: PublicRecord; isOwn: boolean }) {
  return (
    <>
      {record.safety_code && (
        <section class="card">
          <h2>{t("page-safety-code")}</h2>
          <code class="fingerprint">{record.safety_code}</code>
          {isOwn && <ShareCode code={record.safety_code} />}
          {isOwn && <CompareCode code={record.safety_code} />}
          {isOwn && <CopyButton text={record.safety_code} quiet />}
        </section>
      )}
      <section class="card">
        <h2>{t("page-checked")}</h2>
        <Points kind="checked" lines={record.checked} />
        <h2>{t("page-unchecked")}</h2>
        <Points kind="unchecked" lines={record.unchecked} />
        <p class="muted">{t("page-unaudited")}</p>
      </section>
    </>
  );
}
