// A second Open button opens a second webview, and Telegram minimises the first.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Phone } from "./phone";
import { Sandbox, Terminal, until } from "./sandbox";
import { hangBot } from "./scenes";
import { PROFILES, TelegramApp } from "./telegram";

const browser = await launch();
after(() => browser.close());

/** After a minute the page gives up a request by itself. */
const BEFORE_REQUEST_TIMEOUT_MS = 50_000;

test("a second webview leaves a poker table playing", async (t) => {
  await using sandbox = await Sandbox.start(1);
  await using phone = await Phone.of(browser);
  const app = await new TelegramApp(PROFILES.android).install(phone);
  const member = await sandbox.add("Annabel");
  await sandbox.begin("/poker clock=120");
  await app.open(await sandbox.invite(member), member.id);
  await phone.sees("You are in.");
  await sandbox.go(2);
  const tableLink = await sandbox.linkBack(member);
  await sandbox.begin("/santa");
  const santaInvite = await sandbox.invite(member);
  const table = phone.page;
  /** The next hand needs this player's shuffle, so it shows that the window does more than watch. */
  const playsAHand = async (page = table) => {
    const [stay, hands] = [page.locator(".moves .stay:enabled"), page.locator(".log section")];
    await stay.waitFor().catch(async () => assert.fail(`no turn in:\n${await page.innerText("body")}`));
    const before = await hands.count();
    await until("the next hand", async () => {
      await stay.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
      return (await hands.count()) > before && (await page.locator(".hand [data-card]").count()) === 2;
    });
  };

  await t.test("one for another game waits, and the table deals on", async () => {
    await until("Telegram to ask before closing", async () => app.asksBeforeClosing);
    await app.openBeside(santaInvite, member.id);
    await phone.sees("You are at a poker table");
    await playsAHand();
  });

  await t.test("if the person goes on there anyway, the table resumes when it closes", async () => {
    await phone.tap("Go on here anyway");
    await phone.tap("Join the draw");
    await phone.sees("You are in.");
    await table.getByRole("heading", { name: "open in another tab" }).waitFor();
    await phone.page.close();
    phone.page = table;
    await playsAHand();
  });

  await t.test("one for the same table carries it on, with no question", async () => {
    await app.openBeside(tableLink, member.id);
    await playsAHand(phone.page);
    await table.getByRole("heading", { name: "open in another tab" }).waitFor();
    await table.close();
  });

  await t.test("one that waited opens when the table is closed", async () => {
    const earlier = await app.openBeside(santaInvite, member.id);
    await phone.sees("You are at a poker table");
    await earlier.close();
    await phone.sees("You are in.");
  });
});

test("an answer that is on its way when another window takes over leaves the first one's buttons free", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  const app = await new TelegramApp(PROFILES.android).install(phone);
  const member = await sandbox.add("Annabel");
  await sandbox.begin("/salary EUR yearly");
  await app.open(await sandbox.invite(member), member.id);
  await phone.enterSalary("50k");
  await phone.tap("Correct my amount");
  await phone.type("Correct my amount", "55k");
  await phone.tap("Continue");
  await hangBot(phone);
  // The tap and the theft of the lock come in one turn of the page, before any screen can.
  await phone.button("Yes, confirm").evaluate((button: HTMLElement, lock) => {
    button.click();
    void navigator.locks.request(lock, { steal: true }, () => new Promise((resolve) => setTimeout(resolve, 500)));
  }, `tamada-${member.id}-tab`);
  await phone.context.unrouteAll({ behavior: "ignoreErrors" });
  await phone.sees("Your figure: 55,000 EUR");
  await phone.tap("Correct my amount");
  await phone.type("Correct my amount", "60k");
  await phone.tap("Continue");
  await phone.button("Yes, confirm").waitFor();
});

test("a Mini App that comes back to the front plays again, with what was typed, and looks for news", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  const app = await new TelegramApp(PROFILES.android).install(phone);
  const member = await sandbox.add("Annabel");
  await sandbox.begin("/santa");
  await app.open(await sandbox.invite(member), member.id);
  await phone.type("What would you like", "A kite");
  const first = await app.openBeside(`${sandbox.origin}/`, member.id);
  await first.getByRole("heading", { name: "open in another tab" }).waitFor();
  await phone.button("My key").waitFor();

  await app.setVisible(first, true);
  await phone.sees("open in another tab");
  phone.page = first;
  await phone.tap("Join the draw");
  await phone.sees("You are in.");
  await phone.sees("A kite");

  // While the app was minimised, its connection died without a word.
  let isDead = true;
  let hasHung = false;
  await phone.context.route("**/v1/call", async (route) => {
    if (!isDead) return route.continue();
    hasHung = true;
  });
  await app.setVisible(first, false);
  using terminal = new Terminal();
  const join = async (name: string) => terminal.run(["join", await sandbox.invite(await sandbox.add(name)), "--yes"]);
  await join("Terry");
  await until("a request to hang", async () => hasHung);
  isDead = false;
  const calledOff = phone.context.waitForEvent("requestfailed", { timeout: BEFORE_REQUEST_TIMEOUT_MS });
  await app.setVisible(first, true);
  assert.match((await calledOff).url(), /v1\/call$/);
  await phone.sees("Terry");
});
