// My cards and my choices, at the foot of the screen.

import { useEffect, useState } from "preact/hooks";
import type { BetPrompt, Screen, TableView } from "../model";
import { Lines, Problem, submitted, useSettled } from "../parts/basics";
import { Unsent } from "../parts/saved";
import { figure, t, type Word } from "../words";
import { type Play, savedFor, tap, withRole } from "./play";
import { Card } from "./poker-cards";
import type { Replay } from "./poker-result";
import { useSecondsLeft } from "./poker-table";

const LATEST_LINES = 4;

type Plan = "check" | "check-fold";

const PLANS: [Plan, Word][] = [
  ["check-fold", "page-poker-check-fold"],
  ["check", "page-poker-check"],
];

/** The dock says so itself, where a banner would push the buttons off the screen. */
export const isOfflineAtTable = ({ view, progress, trouble }: Screen): boolean =>
  view?.game === "poker" && progress === "running" && trouble?.is_retrying === true;

/** The offers that have not been taken: those that get the player playing again for the dock, or the rest. */
export function Offers({ play, table, inDock }: { play: Play; table: TableView; inDock: boolean }) {
  const isBroke = table.seats.some(({ seat, state }) => seat === table.me && state === "broke");
  const leadsBack = (id: string) =>
    id.startsWith("stop-waiting") || (id === "come-back" && !table.at_stake) || (id === "rebuy" && isBroke);
  const open = play.screen.offers.filter(({ id }) => !savedFor(play.screen, "unsent", id)[0]);
  return (
    <>
      {open
        .filter(({ id }) => leadsBack(id) === inDock)
        .map(({ id, prompt }) => (
          <button
            type="button"
            key={id}
            class={inDock ? "primary" : undefined}
            disabled={play.locked}
            onClick={() => play.answer(tap(id))}
          >
            {prompt}
          </button>
        ))}
    </>
  );
}

export function Dock({ play, table, replay }: { play: Play; table: TableView; replay?: Replay }) {
  const { question, skew, reply } = play.screen;
  const asks = <Prompt extends { question: string }>(prompt: Prompt | null) =>
    prompt && prompt.question === question?.id ? prompt : null;
  const [bet, discard] = [asks(table.bet), asks(table.discard)];
  const left = useSecondsLeft(table.clock, skew);
  const [thrown, setThrown] = useState<string[]>([]);
  useEffect(() => setThrown([]), [table.hand, table.discard?.question]);
  const [plan, setPlan] = usePlan(play, table, bet);
  const me = table.seats.find(({ seat }) => seat === table.me);
  const isMyTurn = Boolean(bet ?? discard);
  const isOffline = isOfflineAtTable(play.screen);
  const bank = table.clock?.bank ?? 0;
  const isOnBank = left !== undefined && bank > 0 && left <= bank;
  const timeName = table.clock?.grace ? t("page-poker-extra-time") : isOnBank && t("page-poker-time-bank");
  const latest = replay && !replay.isRunningOut ? replay.result.lines : replay ? [] : table.history.at(-1)?.lines;
  const toggle = (card: string) =>
    setThrown(thrown.includes(card) ? thrown.filter((other) => other !== card) : [...thrown, card]);

  return (
    <section class={`card dock ${table.variant}${isMyTurn ? " my-turn" : ""}`}>
      <div class="holding">
        <fieldset class="cards hand" aria-label={t("page-poker-my-cards")}>
          {table.my_cards.length === 0 &&
            Array.from({ length: table.variant === "draw" ? 5 : 2 }, (_, at) => <span key={at} class="playing slot" />)}
          {table.my_cards.map((card) =>
            discard ? (
              <button
                type="button"
                key={card}
                aria-pressed={thrown.includes(card)}
                disabled={!thrown.includes(card) && thrown.length >= discard.most}
                onClick={() => toggle(card)}
              >
                <Card card={card} />
              </button>
            ) : (
              <Card key={card} card={card} dim={me?.state === "folded"} />
            ),
          )}
        </fieldset>
        <div class="grow" role="status">
          <strong>{discard ? t("page-poker-discard") : bet ? t("page-poker-your-turn") : table.headline}</strong>
          {isOffline ? (
            <small class="offline" role="alert">
              {t("page-poker-offline")}
            </small>
          ) : (
            <small>{[isMyTurn && timeName, table.my_best?.name].filter(Boolean).join(" · ")}</small>
          )}
        </div>
        {(table.turn !== null || table.clock?.grace || table.stage === "rebuying") && left !== undefined && (
          <span class={left <= 10 ? "seconds short" : "seconds"} role="timer" aria-label={t("page-poker-seconds")}>
            {isOnBank ? left : left - bank}
          </span>
        )}
      </div>
      <Unsent saved={play.screen.saved} />
      {isMyTurn && <Problem text={question?.problem} />}
      {bet && <Betting key={bet.question} play={play} bet={bet} step={table.big_blind} />}
      {discard && (
        <button
          type="button"
          class="primary"
          disabled={play.locked}
          onClick={() => play.answer({ question: discard.question, texts: thrown })}
        >
          {thrown.length > 0 ? `${t("page-poker-swap")}: ${thrown.length}` : t("page-poker-stand")}
        </button>
      )}
      {!isMyTurn && !reply && table.turn !== table.me && table.stage === "betting" && me?.state === "playing" && (
        // Apart from where Fold and Call will appear, so that a late tap does not land on them.
        <fieldset class="plans" aria-label={t("page-poker-ahead")}>
          {PLANS.map(([own, label]) => (
            <label class="choice boxed" key={own}>
              <input type="checkbox" checked={plan === own} onChange={() => setPlan(plan === own ? undefined : own)} />
              {t(label)}
            </label>
          ))}
        </fieldset>
      )}
      {!isMyTurn && !replay?.isRunningOut && (
        <>
          <Lines lines={withRole(play.screen.mine, "plain")} />
          <Offers play={play} table={table} inDock />
        </>
      )}
      {!isMyTurn && <p class="lately">{latest?.slice(-LATEST_LINES).join("\n")}</p>}
    </section>
  );
}

/** A choice made in advance holds for one turn of this betting round. A bare check lapses if someone bets. */
function usePlan(play: Play, table: TableView, bet: BetPrompt | null): [Plan | undefined, (plan?: Plan) => void] {
  const round = [table.hand, table.board, table.my_cards, table.stage].join();
  const [made, setMade] = useState<{ plan?: Plan; round: string }>();
  const plan = made?.round === round ? made.plan : undefined;
  useEffect(() => {
    if (made && !plan) setMade(undefined);
    if (!bet || !plan || play.locked) return;
    setMade(undefined);
    const choice = bet.to_call === 0 ? bet.stay : plan === "check-fold" && bet.fold;
    if (choice) void play.answer({ question: bet.question, texts: [choice.answer] });
  }, [bet?.question, plan, play.locked]);
  return [plan, (plan) => setMade({ plan, round })];
}

function Betting({ play, bet, step }: { play: Play; bet: BetPrompt; step: number }) {
  const { raise } = bet;
  const [typed, setTyped] = useState(String(raise?.min ?? 0));
  const send = (answer: string) => play.answer({ question: bet.question, texts: [answer] });
  const isSettled = useSettled();
  const locked = play.locked || !isSettled;
  const chips = Number(typed);
  const sizes = raise ? ladder(raise.min, raise.max, step) : [];
  return (
    <form class="betting" onSubmit={submitted(() => raise && send(`raise ${typed}`))}>
      {raise && raise.max > raise.min && (
        <>
          <div class="presets">
            {raise.presets.map(({ label, chips: preset }) => (
              <button type="button" key={preset} aria-pressed={chips === preset} onClick={() => setTyped(`${preset}`)}>
                {label}
              </button>
            ))}
          </div>
          <div class="inline">
            <input
              type="range"
              aria-label={raise.label}
              aria-valuetext={typed}
              min={0}
              max={sizes.length - 1}
              value={sizes.filter((size) => size < chips).length}
              onInput={(event) => setTyped(String(sizes[event.currentTarget.valueAsNumber]))}
            />
            <input
              class="size"
              inputMode="numeric"
              autocomplete="off"
              aria-label={t("page-poker-amount")}
              value={typed}
              onFocus={(event) => event.currentTarget.select()}
              maxLength={15}
              onInput={({ currentTarget: field }) => {
                // Only digits are kept, so that the button names the very amount that is bet.
                field.value = field.value.replace(/\D/g, "");
                setTyped(field.value);
              }}
            />
          </div>
        </>
      )}
      <div class="moves">
        <button type="button" class="fold" disabled={locked} onClick={() => send(bet.fold.answer)}>
          {bet.fold.label}
        </button>
        <button type="button" class="stay" disabled={locked} onClick={() => send(bet.stay.answer)}>
          {bet.stay.label}
        </button>
        {raise && (
          <button type="submit" class="primary" disabled={locked || typed === ""}>
            {raise.label} {figure(chips)}
          </button>
        )}
      </div>
    </form>
  );
}

/** The slider's stops: a big blind apart at first, and wider as they rise, so that small bets are easy to hit. */
function ladder(min: number, max: number, blind: number): number[] {
  const sizes = [];
  for (let size = min; size < max; size = (Math.floor((size * 1.1) / blind) + 1) * blind) sizes.push(size);
  return [...sizes, max];
}
