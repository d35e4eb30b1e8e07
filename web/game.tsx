// The frame around every game: its title, trouble, and what was checked.

import { useRef, useState } from "preact/hooks";
import { agent } from "./agent";
import type { Navigation } from "./app";
import { OrganiserButton } from "./bot-games";
import { Ended } from "./games/ended";
import { Generic } from "./games/generic";
import { Match } from "./games/match";
import { Offer } from "./games/offer";
import type { Play } from "./games/play";
import { Poker } from "./games/poker";
import { isOfflineAtTable } from "./games/poker-dock";
import { Salary } from "./games/salary";
import { Santa } from "./games/santa";
import type { Answer, Screen } from "./model";
import { Alert, Busy, Icon, LanguageButton, Sheet, TopBar } from "./parts/basics";
import { Household } from "./parts/household";
import { KeySheet } from "./parts/key";
import { OwnAlerts } from "./parts/own-alerts";
import { Grounds, Members, titleOf, Verdict } from "./parts/record";
import { Dropped } from "./parts/saved";
import { SaveTranscript } from "./parts/saving";
import { SpareOffer } from "./parts/spare-key";
import { t } from "./words";

function OwnScreen({ play }: { play: Play }) {
  const { view } = play.screen;
  switch (view?.game) {
    case "santa":
      return <Santa play={play} view={view} />;
    case "salary":
      return <Salary play={play} view={view} />;
    case "poker":
      return <Poker play={play} view={view} />;
    case "offer":
      return <Offer play={play} view={view} />;
    case "match":
      return <Match play={play} view={view} />;
    default:
      return <Generic play={play} />;
  }
}

interface Props {
  screen: Screen;
  settled: boolean;
  navigation: Navigation;
  onRestored(): void;
}

export function Game({ screen, settled, navigation, onRestored }: Props) {
  const [sheet, setSheet] = useState<"checks" | "key">();
  const [sending, setSending] = useState(false);
  const underWay = useRef<Promise<boolean>>(undefined);

  /** A second tap joins the first, and sends nothing. */
  const once = (work: () => Promise<boolean>) => {
    setSending(true);
    underWay.current ??= work().finally(() => {
      underWay.current = undefined;
      setSending(false);
    });
    return underWay.current;
  };
  /** The agent may be ahead of the screen, and an answer must not pass to another giftee or list. */
  const asShown = (answer: Answer): Answer => ({
    ...answer,
    subject: [screen.question, ...screen.offers].find((shown) => shown?.id === answer.question)?.subject,
  });
  const play: Play = {
    screen,
    locked: sending,
    answer: (...answers) => once(() => agent("answer", answers.map(asShown))),
    discard: ({ id }) => once(() => agent("discard", id)),
    navigation,
    showKey: () => setSheet("key"),
  };
  const { record, trouble, notice } = screen;
  const isDealing = screen.view?.game === "poker" && screen.progress === "running";
  const hasLeisure = screen.seat !== null && !screen.question && !isDealing;
  const isSettled = settled && !sending;

  return (
    <main class={`game ${record.game}`} data-progress={screen.progress} aria-busy={!isSettled}>
      <TopBar title={titleOf(record)} subtitle={screen.place} onBack={() => navigation.go(null)}>
        <button type="button" class="round" aria-label={t("page-checks")} onClick={() => setSheet("checks")}>
          <Icon name="shield" />
        </button>
      </TopBar>
      <Busy />
      <Household play={play} settled={isSettled} />
      {!notice && <OwnAlerts screen={screen} />}
      {trouble && !isOfflineAtTable(screen) && (
        <Alert text={trouble.text} more={trouble.is_retrying && t("page-retrying")} />
      )}
      <Dropped play={play} />
      {hasLeisure && <SpareOffer />}
      {notice ? <Ended play={play} notice={notice} settled={isSettled} /> : <OwnScreen play={play} />}
      <OrganiserButton storedAs={screen.id} navigation={navigation} />
      <footer>
        <button type="button" class="quiet" onClick={play.showKey}>
          {t("page-key")}
        </button>
        <LanguageButton onClick={navigation.switchLanguage} />
      </footer>
      {sheet === "checks" && (
        <Sheet title={t("page-checks")} onClose={() => setSheet(undefined)}>
          <Verdict record={record} />
          <Grounds record={record} isOwn />
          <Members members={record.members} me={screen.seat} />
          <SaveTranscript name={`${record.game}-${screen.id.slice(0, 8)}.jsonl`} />
        </Sheet>
      )}
      {sheet === "key" && <KeySheet onClose={() => setSheet(undefined)} onRestored={onRestored} />}
    </main>
  );
}
