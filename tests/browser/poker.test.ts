import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, Phone, renderers } from "./phone";
import { Sandbox, Terminal, until } from "./sandbox";
import { faceOf, ofHand } from "./spellings";

const browser = await launch();
after(() => browser.close());

const FROZEN_MS = 30_000;

const cards = (phone: Phone, within: string) =>
  phone.page.locator(`${within} [data-card]`).evaluateAll((all) => all.map((card) => card.dataset.card ?? ""));

async function stay(...phones: Phone[]): Promise<void> {
  for (const phone of phones) {
    const button = phone.page.locator(".moves .stay:enabled");
    if (await button.isVisible()) await button.click();
  }
}

const hasEnded = (phone: Phone) => phone.page.locator(".last").isVisible();

test("the search for cards knows the points that the hold'em deck uses", () => {
  assert.equal(faceOf("As").toString("hex"), "f207d8c670983c0abde852a69a2ab414a15d78b9976d8e24d3af83169fb05d14");
});

test("hold'em with a terminal agent, and a page frozen in mid-hand", async () => {
  await using sandbox = await Sandbox.start();
  await using frozenBrowser = await launch();
  await using first = await Phone.of(browser);
  await using second = await Phone.of(frozenBrowser);
  using terminal = new Terminal();
  await sandbox.say("/poker clock=120");
  for (const [phone, name] of [
    [first, "Annabel"],
    [second, "Beatrice"],
  ] as const) {
    await phone.open(await sandbox.invite(await sandbox.add(name)));
    await phone.sees("You are in.");
  }
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);
  await sandbox.go(3);
  const terryCalls = () => terminal.run(["sync"], "call\n");
  const playUntil = (what: string, phones: Phone[], isThere: () => Promise<boolean>) =>
    until(what, async () => {
      if (await isThere()) return true;
      await Promise.all([terryCalls(), stay(...phones)]);
      return false;
    });

  await playUntil("the first player's turn", [second], () => first.button(/^Raise to/).isVisible());
  await sandbox.say("/end");
  await first.tap(/^Pot$/);
  const raised = await first.page.getByLabel("Amount").inputValue();
  await first.tap(`Raise to ${raised}`);
  await playUntil("the flop", [second], async () => (await cards(second, ".board")).length === 3);
  const hands = [await cards(first, ".hand"), await cards(second, ".hand")];
  assert.equal(new Set([...hands.flat(), ...(await cards(second, ".board"))]).size, 7);
  assert.equal(await second.text(".pot strong"), String(3 * Number(raised)));
  for (const [index, phone] of [first, second].entries()) {
    await phone.assertKept(index ? "Beatrice" : "Annabel", sandbox.origin, ofHand(hands[index] ?? []));
  }

  // As a phone suspends an app: the page and its worker stop dead, with a request open.
  const suspended = await renderers(frozenBrowser);
  for (const { id } of suspended) process.kill(id, "SIGSTOP");
  try {
    for (const end = Date.now() + FROZEN_MS; Date.now() < end; await sleep(2000)) {
      await Promise.all([terryCalls(), stay(first)]);
    }
    assert.equal((await cards(first, ".board")).length, 3);
  } finally {
    for (const { id } of suspended) process.kill(id, "SIGCONT");
  }
  assert.deepEqual(await cards(second, ".hand"), hands[1]);

  await playUntil("the showdown", [first, second], async () => (await hasEnded(first)) && hasEnded(second));
  assert.match(await first.text(".last"), /wins [\d,]+ with/);
  assert.equal(await first.text(".last .showdown"), await second.text(".last .showdown"));
  await second.sees("Verified: every check passed");
  const history = (await second.page.locator(".log").textContent()) ?? "";
  assert.match(history, /Beatrice checks/);
  assert.doesNotMatch(history, /folds|out of the hand/);
});

test("on a small phone: the amount, the way back, no network, and an all-in that outlives the page", async () => {
  await using sandbox = await Sandbox.start(1);
  await using phone = await Phone.of(browser);
  using terminal = new Terminal();
  await phone.page.setViewportSize({ width: 320, height: 568 });
  await sandbox.say("/poker clock=3600 chips=500000 blinds=5/10");
  await phone.page.goto(await sandbox.invite(await sandbox.add("Annabel")));
  await phone.sees("You are in.");
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);
  await sandbox.go(3);
  const terryCallsUntil = (what: string, isThere: () => Promise<boolean>) =>
    until(what, async () => (await isThere()) || void (await terminal.run(["sync"], "call\n")));
  await terryCallsUntil("the phone's turn", () => phone.button(/^Raise to/).isVisible());
  const assertButtonsShow = async () => {
    const box = await phone.page.locator(".moves").boundingBox();
    assert(box && box.y + box.height <= 568, `the buttons end at ${box && box.y + box.height}`);
  };

  await phone.type("Amount", "200.000");
  await phone.button("Raise to 200,000").waitFor();
  await assertButtonsShow();

  await phone.tap("My games");
  await phone.sees("It is your turn at the poker table.");
  await phone.tap("Back to it");
  await phone.button(/^Raise to/).waitFor();

  await phone.context.setOffline(true);
  await phone.page.evaluate(() => dispatchEvent(new Event("online")));
  await phone.sees("No connection. The clock keeps running.");
  await assertButtonsShow();
  await phone.context.setOffline(false);

  const hand = await cards(phone, ".hand");
  await sandbox.say("/end");
  await phone.tap("All in");
  await phone.tap("Raise to 500,000");
  await phone.page.locator(".chair.me.is-all_in").waitFor();
  const address = phone.page.url();
  await phone.open("about:blank");
  await terryCallsUntil("the verdict", async () => JSON.stringify(await sandbox.state()).includes("To settle up"));
  await phone.open(address);
  assert.match(await phone.text(".last"), /wins/);
  assert.doesNotMatch(await phone.text(".last"), /lost the connection|can't be finished/);
  const shown = await cards(phone, ".last");
  assert(hand.every((card) => shown.includes(card)));
});

test("heads-up, one tap goes on without an opponent who has closed Tamada", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  using terminal = new Terminal();
  await phone.page.setViewportSize({ width: 320, height: 568 });
  await sandbox.say("/poker clock=120");
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);
  await phone.page.goto(await sandbox.invite(await sandbox.add("Annabel")));
  await phone.sees("You are in.");
  await sandbox.go(2);
  const call = phone.button("Call 30");
  await until("her turn", async () => (await call.isVisible()) || void (await terminal.run(["sync"], "raise 40\n")));
  await call.click();

  const goOn = phone.button("Go on without Terry");
  await until("the offer", () => goOn.isVisible());
  const box = await goOn.boundingBox();
  assert(box && box.y + box.height <= 568, `the button ends at ${box && box.y + box.height}`);
  await goOn.click();
  await until("the end of the hand", () => hasEnded(phone));
  assert.match(await phone.text(".last"), /Terry lost the connection/);
});

test("the table is played from the list of games", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  using terminal = new Terminal();
  await sandbox.say("/poker clock=3600");
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);
  await phone.page.goto(await sandbox.invite(await sandbox.add("Annabel")));
  await phone.sees("You are in.");
  await phone.tap("My games");
  await phone.sees("You are still at the poker table.");
  await sandbox.go(2);

  // Her turn comes only after her own shuffle and shares.
  const called = phone.page.getByText("It is your turn at the poker table.");
  await until("her turn", async () => (await called.isVisible()) || void (await terminal.run(["sync"], "call\n")));
  await phone.tap("Back to it");
  await phone.button(/^Raise to/).waitFor();
  assert.equal((await cards(phone, ".hand")).length, 2);
});

test("five-card draw: a discard, and a check or fold decided in advance", async () => {
  await using sandbox = await Sandbox.start();
  await using first = await Phone.of(browser);
  await using second = await Phone.of(browser);
  const phones = [first, second];
  await sandbox.say("/poker classic clock=120");
  for (const [index, phone] of phones.entries()) {
    await phone.open(await sandbox.invite(await sandbox.add(`Player ${index + 1}`)));
    await phone.sees("You are in.");
  }
  await sandbox.go(2);
  const showing = async (name: string | RegExp) => {
    for (const phone of phones) if (await phone.button(name).isVisible()) return phone;
    return undefined;
  };
  const otherThan = (phone: Phone) => (phone === first ? second : first);

  const drawer = await until("the draw", async () => (await showing("Keep them all")) ?? void (await stay(...phones)));
  await sandbox.say("/end");
  const dealt = await cards(drawer, ".hand");
  for (const card of dealt.slice(0, 2)) await drawer.page.locator(`.hand [data-card="${card}"]`).click();
  await drawer.tap("Swap cards: 2");
  await otherThan(drawer).tap("Keep them all");
  const bettor = await until("the second round", () => showing(/^Bet/));
  const held = await cards(drawer, ".hand");
  assert.equal(held.length, 5);
  assert.deepEqual(held.filter((card) => dealt.includes(card)).sort(), dealt.slice(2).sort());

  await otherThan(bettor).page.getByLabel("Check or fold").check();
  await bettor.tap(/^Bet/);
  await until("the end of the hand", () => hasEnded(bettor));
  assert.match(await bettor.text(".last"), new RegExp(`Player ${phones.indexOf(bettor) + 1} wins`));
});
