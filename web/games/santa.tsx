// Secret Santa: a letter to Santa, a gift to unwrap, and mail in both directions.

import { useEffect, useState } from "preact/hooks";
import { preferences } from "../device/launch";
import { buzz } from "../device/telegram";
import type { GifteeView, Gift as GiftState, Screen } from "../model";
import { Asking } from "../parts/asking";
import { Lines } from "../parts/basics";
import { t } from "../words";
import { Closing, Findings, Hero, Mine, Next } from "./generic";
import { hasRole, memberOf, type Props, withRole } from "./play";
import { Mail } from "./santa-mail";
import { OwnWishes, WishList } from "./santa-wishes";

const isWishes = hasRole("wishes");
/** These have cards of their own. */
const isPlaced = hasRole("wishes", "to_giftee", "to_santa");

export function Santa({ play, view }: Props<"santa">) {
  const { screen } = play;
  const { giftee, gift, mail, own } = view;
  const [unwrapped, setUnwrapped] = useUnwrapped(screen.id, gift !== null);
  const isCovered = gift !== null && !unwrapped;
  const question = isPlaced(screen.question) ? null : screen.question;
  const placed = screen.offers.filter((offer) => isWishes(offer) || (isPlaced(offer) && !isCovered));
  const saved = screen.saved.filter(({ answers }) => !placed.some(({ id }) => answers[0]?.question === id));
  const offers = screen.offers.filter((offer) => !isPlaced(offer));
  const about = withRole(screen.status, "term", "plain");
  const asking = <Asking play={play} question={question} offers={offers} saved={saved} />;
  const isAskingFirst = question !== null;
  const isOver = screen.progress === "over";

  return (
    <>
      {isOver && <Findings screen={screen} lines={screen.findings} />}
      {isAskingFirst && asking}
      {giftee && gift && (
        <Gift screen={screen} giftee={giftee} gift={gift} unwrapped={unwrapped} onChange={setUnwrapped} />
      )}
      {gift && about.length > 0 && (
        <section class="card terms" aria-label={t("page-about")}>
          <Lines lines={about} />
        </section>
      )}
      {!gift && <Hero screen={screen} lines={about} />}
      {!own && isWishes(screen.question) && <OwnWishes play={play} />}
      <Next play={play} />
      {!isAskingFirst && asking}
      <Mine lines={isCovered ? withRole(screen.mine, "plain") : withRole(screen.mine, "plain", "spoiler")} />
      {mail && !isCovered && <Mail play={play} mail={mail} />}
      {own && screen.offers.some(isWishes) && <OwnWishes play={play} own={own} />}
      {!screen.record.classic && <Rules screen={screen} />}
      <Closing play={isOver ? { ...play, screen: { ...screen, findings: null } } : play} />
    </>
  );
}

/** Only that it was opened is remembered, never the name. A new draw wraps it again. */
function useUnwrapped(id: string, hasGift: boolean): [boolean, (unwrapped: boolean) => void] {
  const [unwrapped, setUnwrapped] = useState(preferences.get(`unwrapped-${id}`) === "true");
  const change = (unwrapped: boolean) => {
    preferences.set(`unwrapped-${id}`, String(unwrapped));
    setUnwrapped(unwrapped);
  };
  useEffect(() => {
    if (!hasGift && unwrapped) change(false);
  }, [hasGift]);
  return [unwrapped, change];
}

interface GiftProps {
  screen: Screen;
  giftee: GifteeView;
  gift: GiftState;
  unwrapped: boolean;
  onChange(unwrapped: boolean): void;
}

function Gift({ screen, giftee, gift, unwrapped, onChange }: GiftProps) {
  const [moment, setMoment] = useState<"opening" | "opened">();
  const unwrap = () => {
    setMoment("opening");
    buzz();
    setTimeout(() => {
      onChange(true);
      setMoment("opened");
    }, 650);
  };
  if (!unwrapped) {
    return (
      <button type="button" class={`gift santa ${moment === "opening" ? "opening" : ""}`} onClick={unwrap}>
        <strong>{t(gift.is_drawn ? "page-santa-drawn" : "page-santa-early")}</strong>
        <span class="box" aria-hidden="true">
          <span class="lid" />
        </span>
        <span>{t("page-santa-unwrap")}</span>
      </button>
    );
  }
  const { name } = memberOf(screen, giftee);
  return (
    <section class="card giftee">
      <div class="gift santa" role="status">
        {moment === "opened" && <Confetti />}
        <span>{t("page-santa-giftee")}</span>
        <h2>
          <bdi>{name}</bdi>
        </h2>
      </div>
      {gift.has_wishes && <WishList wishes={giftee} />}
      <button type="button" class="quiet" onClick={() => onChange(false)}>
        {t("page-santa-hide")}
      </button>
    </section>
  );
}

function Confetti() {
  const piece = (_: unknown, index: number) => (
    <i key={index} style={{ "--turn": `${index * 137.5}deg`, "--reach": `${70 + ((index * 53) % 120)}px` }} />
  );
  return (
    <span class="confetti" aria-hidden="true">
      {Array.from({ length: 32 }, piece)}
    </span>
  );
}

function Rules({ screen }: { screen: Screen }) {
  const rules = withRole(screen.status, "rule");
  const isOpen = screen.progress === "lobby";
  return rules.length > 0 || isOpen ? (
    <section class="card">
      <h2>{t("page-santa-rules")}</h2>
      <Lines lines={rules} />
      {isOpen && <p class="muted">{t("page-santa-rules-how")}</p>}
    </section>
  ) : null;
}
