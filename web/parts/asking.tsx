// Draws any question that a game can ask, and anything that it offers.

import { useEffect, useRef, useState } from "preact/hooks";
import { answerIn, type Play, savedFor, tap } from "../games/play";
import type { Answer, Question, SavedAnswer } from "../model";
import { t } from "../words";
import { Icon, Problem, submitted, useSettled } from "./basics";
import { AmountField, ChooseField, LabelledField, ListField, TextField } from "./fields";
import { GroupToConfirm } from "./group";
import { Unsent } from "./saved";

export function Sealed({ text = t("page-sealed-here") }: { text?: string }) {
  return (
    <p class="sealed">
      <Icon name="lock" />
      {text}
    </p>
  );
}

interface Props {
  play: Play;
  question: Question | null;
  offers: Question[];
  /** The saved answers that no other part of the screen shows. */
  saved: SavedAnswer[];
}

/** The question that is due, or else what the game offers. */
export function Asking({ play, question, offers, saved }: Props) {
  /** The answer that the person has begun or gone back to. */
  const [begun, setBegun] = useState<Answer>();
  const asked = question ?? offers.find(({ id }) => id === begun?.question);
  const send = async (answer: Answer) => {
    if (await play.answer(answer)) setBegun(undefined);
  };

  if (!asked) {
    const open = offers.filter(({ id, form }) => form.kind !== "action" || !savedFor(play.screen, "unsent", id)[0]);
    return (
      <>
        <Unsent saved={saved} />
        <section class="offers">
          {open.map(({ id, form, prompt }) => (
            <button
              type="button"
              key={id}
              disabled={play.locked}
              onClick={() => (form.kind === "action" ? send(tap(id)) : setBegun(tap(id)))}
            >
              {prompt}
            </button>
          ))}
        </section>
      </>
    );
  }
  const { id, form } = asked;
  if (form.kind === "confirm" || form.kind === "warning" || form.kind === "action") {
    const retracts = form.kind === "confirm" ? form.retracts : null;
    const [earlier] = retracts ? savedFor(play.screen, "asking", retracts) : [];
    const change = (saved: SavedAnswer) => {
      setBegun(answerIn(saved, retracts ?? ""));
      void play.discard(saved);
    };
    return <Consent key={id} play={play} question={asked} onChange={earlier && (() => change(earlier))} />;
  }
  const [refused] = savedFor(play.screen, "refused", id);
  const cancel = () => {
    setBegun(undefined);
    if (refused) void play.discard(refused);
  };
  return (
    <QuestionForm
      key={`${id} ${asked.subject}`}
      question={asked}
      first={answerIn(refused, id) ?? (begun?.question === id ? begun : tap(id))}
      locked={play.locked}
      onSend={send}
      onCancel={offers.some((offer) => offer.id === id) ? cancel : undefined}
    />
  );
}

/** Without the rows that were left empty. */
function filled({ question, texts, labels }: Answer): Answer {
  const isKept = (_: string, at: number) => Boolean(texts[at]?.trim() || labels?.[at]?.trim());
  return { question, texts: texts.filter(isKept), labels: labels?.filter(isKept) };
}

interface FormProps {
  question: Question;
  first: Answer;
  locked: boolean;
  onSend(answer: Answer): void;
  onCancel?(): void;
}

function QuestionForm({ question, first, locked, onSend, onCancel }: FormProps) {
  const [draft, setDraft] = useState(first);
  const { form, role, prompt } = question;
  const field = { label: prompt, values: draft.texts, onChange: (texts: string[]) => setDraft({ ...draft, texts }) };
  // A problem is about the answer that was sent, and goes once that is changed.
  const problem = JSON.stringify(filled(draft)) === JSON.stringify(filled(first)) ? question.problem : null;
  return (
    <form class="card ask" onSubmit={submitted(() => onSend(filled(draft)))}>
      {form.kind === "text" && <TextField {...field} optional={form.optional} />}
      {form.kind === "amount" && <AmountField {...field} terms={form.terms} refused={problem !== null} />}
      {form.kind === "list" &&
        (role.kind === "labelled" ? (
          <LabelledField label={role.prompt} answer={draft} onChange={setDraft} fewest={role.fewest} most={form.most} />
        ) : (
          <ListField {...field} most={form.most} />
        ))}
      {form.kind === "choose" && <ChooseField {...field} form={form} />}
      <Problem text={problem} />
      <button
        type="submit"
        class="primary"
        disabled={locked || (form.kind === "choose" && draft.texts.length < form.fewest)}
      >
        {t("page-continue")}
      </button>
      {onCancel && (
        <button type="button" class="quiet" onClick={onCancel}>
          {t("page-cancel")}
        </button>
      )}
      <Sealed />
    </form>
  );
}

function Consent({ play, question, onChange }: { play: Play; question: Question; onChange?(): void }) {
  const { id, form, role, prompt, decline } = question;
  const card = useRef<HTMLElement>(null);
  // Focus goes to the words, never to the button: a held Enter must not agree to them.
  useEffect(() => card.current?.focus(), []);
  const isWarning = form.kind === "warning";
  const isSettled = useSettled();
  const no = decline
    ? { label: decline.label, act: () => play.answer(tap(decline.value)) }
    : { label: t(onChange ? "page-change" : "page-not-now"), act: onChange ?? (() => play.navigation.go(null)) };
  return (
    <section ref={card} tabIndex={-1} class={isWarning ? "card ask warning" : "card ask"}>
      <p class="prompt">{role.kind === "roster" ? role.prompt : prompt}</p>
      {role.kind === "roster" && <GroupToConfirm {...role} />}
      <button
        type="button"
        class={isWarning ? undefined : "primary"}
        disabled={play.locked || (isWarning && !isSettled)}
        onClick={() => play.answer(tap(id))}
      >
        {t(isWarning ? "page-go-on" : "page-yes")}
      </button>
      <button type="button" class={decline ? "primary" : "quiet"} disabled={play.locked} onClick={no.act}>
        {no.label}
      </button>
      {decline && (
        <button type="button" class="quiet" disabled={play.locked} onClick={() => play.navigation.go(null)}>
          {t("page-not-now")}
        </button>
      )}
    </section>
  );
}
