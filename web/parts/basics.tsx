// Pieces that every screen uses.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { onNews } from "../agent";
import { copyText } from "../device/output";
import type { Line } from "../model";
import { language, t, type Word } from "../words";

const NOTICEABLE_MS = 1000;

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  shield: "M12 3l8 3v6c0 4.5-3.2 7.8-8 9-4.8-1.2-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  key: "M12 12a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zh9v4M17 12v3",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  send: "M12 19V5M6 11l6-6 6 6",
  tick: "M5 12.5l4.5 4.5L19 7.5",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export const submitted = (handle: () => void) => (event: Event) => {
  event.preventDefault();
  handle();
};

export function TopBar(props: { title: string; subtitle?: string; onBack(): void; children?: ComponentChildren }) {
  return (
    <header class="bar">
      <button type="button" class="round" aria-label={t("page-my-games")} onClick={props.onBack}>
        <Icon name="back" />
      </button>
      <div class="grow">
        <h1>{props.title}</h1>
        <small>{props.subtitle}</small>
      </div>
      {props.children}
    </header>
  );
}

export function LanguageButton({ onClick }: { onClick(): void }) {
  return (
    <button type="button" class="quiet" lang={language() === "en" ? "ru" : "en"} onClick={onClick}>
      {t("page-other-language")}
    </button>
  );
}

function useBusy(): string | null {
  const [busy, setBusy] = useState<string | null>(null);
  useEffect(() => onNews((news) => "busy" in news && setBusy(news.busy)), []);
  return busy;
}

/** Whether something has gone on for long enough to be worth a spinner. `name` is null while nothing goes on. */
export function useHasLasted(name: string | null): boolean {
  const [lasted, setLasted] = useState<string>();
  useEffect(() => {
    setLasted(undefined);
    const timer = name === null ? undefined : setTimeout(() => setLasted(name), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, [name]);
  return lasted === name;
}

/** What the agent is working on, if that takes a while. */
export function Busy() {
  const busy = useBusy();
  return useHasLasted(busy && "busy") ? (
    <p class="busy" role="status">
      <span class="spinner" />
      {busy}
    </p>
  ) : null;
}

export function Waiting({ text }: { text: string }) {
  return (
    <main class="notice">
      <span class="spinner large" />
      <p class="muted" role="status">
        {useBusy() ?? text}
      </p>
    </main>
  );
}

export function Notice(props: { mark: string; title: string; text?: string; children: ComponentChildren }) {
  return (
    <main class="notice">
      <p class="mark" aria-hidden="true">
        {props.mark}
      </p>
      <h1>{props.title}</h1>
      {props.text && <p class="muted">{props.text}</p>}
      {props.children}
    </main>
  );
}

export function Alert({ text, more }: { text: string; more?: string | false }) {
  return (
    <div class="alert" role="alert">
      <p>{text}</p>
      {more && <small>{more}</small>}
    </div>
  );
}

export function Problem({ text }: { text: string | null | undefined }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Lines({ lines }: { lines: Line[] }) {
  return (
    <>
      {lines.map((line, index) => (
        <p key={index}>{line.text}</p>
      ))}
    </>
  );
}

export function Sheet({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header class="bar">
        <h1 id={id} class="grow">
          {title}
        </h1>
        <button type="button" class="round" aria-label={t("page-close")} onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}

interface CopyProps {
  text: string;
  label?: Word;
  primary?: boolean;
  quiet?: boolean;
}

/** Where nothing can reach the clipboard, it shows the text selected, for the system's own Copy. */
export function CopyButton({ text, label = "page-copy", primary, quiet }: CopyProps) {
  const [isCopied, setIsCopied] = useState<boolean>();
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => setIsCopied(undefined), [text]);
  useEffect(() => field.current?.select(), [isCopied]);
  if (isCopied === false) {
    return (
      <label class="grow">
        {t("page-not-copied")}
        <textarea ref={field} readOnly rows={3} value={text} onClick={(event) => event.currentTarget.select()} />
      </label>
    );
  }
  const look = primary ? "primary" : quiet ? "quiet" : undefined;
  return (
    <button type="button" class={look} aria-live="polite" onClick={() => copyText(text).then(setIsCopied)}>
      {t(isCopied ? "page-copied" : label)}
    </button>
  );
}

export function FileButton(props: { class: string; onFile(file: File): void; children: ComponentChildren }) {
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) props.onFile(file);
    input.value = "";
  };
  return (
    <label class={`button ${props.class}`}>
      {props.children}
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function Avatar({ name, seat }: { name: string; seat: number }) {
  return (
    <span class="avatar" style={{ "--hue": String((seat * 67 + 205) % 360) }} aria-hidden="true">
      {name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "•"}
    </span>
  );
}

const SETTLE_MS = 500;

/** False for a moment after a part appears, so that a tap which was meant for what stood there does not land on it. */
export function useSettled(): boolean {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSettled;
}
