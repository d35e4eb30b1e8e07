// Nothing that a person typed is lost, whatever becomes of the network and the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Phone } from "./phone";
import { Sandbox, Terminal, until } from "./sandbox";
import { close, drawn, hangBot, inPoll, invited, loseBot, photograph, settled } from "./scenes";

const browser = await launch();
after(() => browser.close());

const UNSENT = "Not sent yet";

/** Every text in the site's databases. */
const stored = ({ page }: Phone) =>
  page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => Object.assign(request, { onsuccess: () => resolve(request.result) }));
    const values = [];
    for (const { name = "" } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        values.push(...(await result(database.transaction(store).objectStore(store).getAll())));
      }
      database.close();
    }
    return values.filter((value) => typeof value === "string").join("\n");
  });

async function correct(phone: Phone, amount: string): Promise<void> {
  await phone.tap("Correct my amount");
  await phone.type("Correct my amount", amount);
  await phone.tap("Continue");
  await phone.tap("Yes, confirm");
}

test("a correction and a confirmation made with the bot out of reach go out at the next open", async () => {
  await using sandbox = await Sandbox.start(2);
  await using phone = await Phone.of(browser);
  const { invite } = await inPoll(sandbox, phone, 2);
  await loseBot(phone);
  await correct(phone, "55k");
  await phone.sees(UNSENT);
  assert.match(await phone.text(".unsent"), /55k/);
  await photograph(phone, "unsent-correction");
  const onDevice = await stored(phone);
  assert(onDevice.includes("Annabel") && !onDevice.includes("55k"), "the answer is stored, and only sealed");
  await close(phone);

  await phone.open(invite);
  await phone.sees("Your figure: 55,000 EUR");
  await sandbox.go(3);
  await phone.page.locator(".ask .people").waitFor();
  await loseBot(phone);
  await phone.tap("Yes, confirm");
  await phone.sees(UNSENT);
  await close(phone);

  await phone.open(invite);
  assert.equal(await phone.text(".gauge.own strong"), "55,000");
  assert.doesNotMatch(await phone.text(), /not sent/i);
});

test("a correction that missed the start is said to be too late", async () => {
  await using sandbox = await Sandbox.start(2);
  await using phone = await Phone.of(browser);
  const { invite } = await inPoll(sandbox, phone, 2);
  await loseBot(phone);
  await correct(phone, "55k");
  await phone.sees(UNSENT);
  await close(phone);
  await sandbox.go(3);
  await phone.open(invite);
  await phone.sees("can no longer be changed. It stays 50,000 EUR");
  await phone.tap("I understand");
  await phone.tap("Yes, confirm");
  assert.equal(await phone.text(".gauge.own strong"), "50,000");
});

test("a join is saved while a call hangs, and goes out after others have joined", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  using terminal = new Terminal();
  const { invite } = await invited(sandbox, "/santa");
  await phone.open(invite);
  await phone.type("What would you like", "A  red   kite");
  await hangBot(phone);
  await phone.tap("Join the draw");
  await phone.sees(UNSENT);
  await photograph(phone, "unsent-join");
  await close(phone);
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);

  await phone.open(sandbox.origin);
  await phone.tap(/Needs you/);
  await phone.sees("You are in.");
  assert.equal(await phone.text("dd"), "A  red   kite");
});

test("a join that missed the start stays on show until it has been seen", async () => {
  await using sandbox = await Sandbox.start(3);
  await using phone = await Phone.of(browser);
  const { invite } = await invited(sandbox, "/match", 3);
  await phone.open(invite);
  await phone.type(/^1$/, "sailing");
  await loseBot(phone);
  await phone.tap("Continue");
  await phone.sees(UNSENT);
  await close(phone);
  await sandbox.go(3);
  for (const _ of ["the first open", "the second"]) {
    await phone.open(invite);
    assert.match(await phone.text(".dropped"), /This was not sent.*sailing/s);
  }
  await photograph(phone, "dropped-join");
  await phone.tap("Got it");
  await phone.page.locator(".dropped").waitFor({ state: "detached" });
});

test("ticks on one list of secrets are not carried to the list that replaces it", async () => {
  await using sandbox = await Sandbox.start();
  await using sender = await Phone.of(browser);
  await using receiver = await Phone.of(browser);
  const member = await sandbox.add("Annabel");
  await sandbox.say("/offer take=2", member);
  await sender.offer(await sandbox.invite(member), { Pie: "more butter", Soup: "bay leaf", Tea: "no milk" });
  await receiver.open(await sandbox.invite(await sandbox.add("Beatrice")));
  for (const label of ["Pie", "Soup"]) await receiver.page.getByLabel(label).check();
  await loseBot(receiver);
  await until("the bot to be missed", async () => {
    await receiver.page.evaluate(() => dispatchEvent(new Event("online")));
    return receiver.page.getByText("Trying again").isVisible();
  });

  await sandbox.say("/leave", member);
  await sender.sees("You have left this game.");
  await sender.offer(await sandbox.invite(member), { Jam: "lemon", Soup: "bay leaf", Tea: "no milk" });
  await receiver.context.unrouteAll({ behavior: "ignoreErrors" });
  await receiver.page.getByLabel("Jam").waitFor();
  assert.equal(await receiver.page.locator("input:checked, input:disabled").count(), 0);
});

test("letters and an address outlive the page, and a refused wish swallows neither", async () => {
  await using sandbox = await Sandbox.start(3);
  await using phone = await Phone.of(browser);
  const { invite } = await drawn(sandbox, phone);
  const write = async (text: string) => {
    await phone.type("Write to my giftee", text);
    await phone.tap("Send");
    await phone.page.locator(".bubble", { hasText: text }).waitFor();
  };
  const sent = () => phone.page.locator(".bubble.own:not(.waiting)").allInnerTexts();

  await loseBot(phone);
  await write("Which size?");
  await write("Which colour?");
  assert.equal(await phone.page.locator(".mail .bubble.waiting").count(), 2);
  await photograph(phone, "unsent-letters");
  await phone.tap(/^Change$/);
  await phone.type("Where should a parcel go", "7 Heron Wharf");
  await phone.tap(/^Save$/);
  await phone.page.locator(".card", { hasText: "7 Heron Wharf" }).getByText(UNSENT).waitFor();
  await close(phone);

  await phone.open(invite);
  await settled(phone);
  assert.match((await sent()).join(), /^[^?]*Which size\?[^?]*Which colour\?$/);
  await phone.sees("7 Heron Wharf");
  assert.equal(await phone.page.locator(".unsent").count(), 0);

  const long = "socks ".repeat(700).trim();
  await phone.tap(/^Change$/);
  await phone.type("What would you like", long);
  await phone.tap(/^Save$/);
  await phone.sees("That is too long");
  await write("Wool or cotton?");
  await until("the third letter", async () => (await sent()).length === 3);
  await phone.open(invite);
  await phone.sees("That is too long");
  assert.equal(await phone.page.getByLabel("What would you like").inputValue(), long);
  assert.equal((await sent()).length, 3);
});

test("a match correction that crosses the start holds the old entry back until its owner agrees", async () => {
  await using sandbox = await Sandbox.start(1);
  await using phone = await Phone.of(browser);
  const { invite } = await invited(sandbox, "/match", 1);
  await phone.open(invite);
  await phone.type(/^1$/, "chess");
  await phone.tap("Continue");
  await phone.tap("Replace what you entered");
  await phone.type(/^1$/, "sailing");
  await loseBot(phone);
  await phone.tap("Continue");
  await phone.sees(UNSENT);
  await close(phone);
  await sandbox.go(2);

  await phone.open(invite);
  await phone.sees("Your change came after the start, so it does not count. You entered: chess");
  await phone.tap("Not now");
  await phone.tap(/Needs you/);
  await phone.tap("I understand");
  await phone.tap("Yes, confirm");
  assert.match(await phone.text(".result ul"), /chess$/);
});

test("an offer's fields arrive as they were typed, and a pick outlives the page", async () => {
  await using sandbox = await Sandbox.start();
  await using sender = await Phone.of(browser);
  await using receiver = await Phone.of(browser);
  const member = await sandbox.add("Annabel");
  await sandbox.say("/offer", member);
  await sender.offer(await sandbox.invite(member), { "Wi-Fi = home: 5G": "two  spaces   three", Link: "//x==" });
  const invite = await sandbox.invite(await sandbox.add("Beatrice"));
  await receiver.open(invite);
  await receiver.page.getByLabel("Wi-Fi = home: 5G", { exact: true }).check();
  await loseBot(receiver);
  await receiver.tap("Continue");
  await receiver.sees(UNSENT);
  await close(receiver);
  await sandbox.go(2, member);

  await receiver.open(invite);
  await sender.tap("Yes, confirm");
  assert.equal(await receiver.text(".secret"), "two  spaces   three");
  assert.equal(await receiver.text(".result small"), "Wi-Fi = home: 5G");
});
