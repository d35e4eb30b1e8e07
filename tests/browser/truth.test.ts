// A screen says how things stand for the person who is looking at it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Phone } from "./phone";
import { Sandbox, Terminal, until } from "./sandbox";
import { close, drawn, inPoll, insist, invited, photograph, settled, swapBot } from "./scenes";

const browser = await launch();
after(() => browser.close());

const LAST_STEP = /one last time/;
const LIVE = /Trying again|You are in\.|Correct my amount|Join the draw|The draw is made|You give to/;

async function assertComesFirst(phone: Phone, words: string): Promise<void> {
  assert.match(await phone.text("main.game > :not(header, .busy)"), new RegExp(words));
}

test("someone who was removed is told so, also at the next open", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  const { member, invite } = await inPoll(sandbox, phone, 0);
  await sandbox.say(`/kick @${member.username}`);
  for (const _ of ["while the page is open", "after a fresh launch"]) {
    await phone.sees("You were removed from this game.");
    await settled(phone);
    assert.doesNotMatch(await phone.text(), LIVE);
    await photograph(phone, "removed");
    await phone.open(invite);
  }
});

test("a leaver's old invite takes them out of a lobby, and a new one lets them back in", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  const { member, invite } = await invited(sandbox, "/santa");
  await phone.joinSanta(invite, "Socks");
  await close(phone);
  await sandbox.say("/leave", member);
  await sandbox.message("private", ({ text }) => LAST_STEP.test(text), member);

  await phone.open(sandbox.origin);
  await phone.sees("Needs you");
  // A tap that was meant for something else lands in the very moment when the warning appears.
  await phone.context.addInitScript(() => {
    const watcher = new MutationObserver(() => {
      const button = document.querySelector<HTMLButtonElement>(".ask.warning button");
      if (!button) return;
      watcher.disconnect();
      button.click();
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
  await phone.open(invite);
  await phone.sees("Did you leave?");
  await phone.tap("I understand");
  await phone.sees("You have left this game.");
  await settled(phone);
  assert.doesNotMatch(await phone.text(), LIVE);
  assert.equal(await phone.page.getByRole("alert").count(), 0);
  await phone.tap("My games");
  await phone.sees("You are out");
  await phone.joinSanta(await sandbox.invite(member), "A kite");
});

for (const way of ["old invite", "Open button"]) {
  test(`a leaver's ${way} takes them out of a finished draw`, async () => {
    await using sandbox = await Sandbox.start();
    await using phone = await Phone.of(browser);
    // Unlike scripted friends, these do not mend the ring by themselves.
    using first = new Terminal();
    using second = new Terminal();
    using third = new Terminal();
    const { member, invite } = await invited(sandbox, "/santa");
    await phone.joinSanta(invite, "Socks");
    for (const [index, terminal] of [first, second, third].entries()) {
      await terminal.run(["join", await sandbox.invite(await sandbox.add(`Terry ${index + 1}`)), "--yes"]);
    }
    await sandbox.go(4);
    await phone.tap("Yes, confirm");
    for (const terminal of [first, second, third]) await terminal.sync();
    await sandbox.message("group", ({ file }) => file);
    await close(phone);
    await insist(sandbox, "/leave", member);
    const asked = await sandbox.message("private", ({ text }) => LAST_STEP.test(text), member);
    const [open = ""] = JSON.stringify([asked.buttons, asked.text]).match(/http:[^"\\ ]+#i=[\w-]+/) ?? [];

    await phone.open(way === "old invite" ? invite : open);
    await phone.sees("Did you leave?");
    await phone.tap("I understand");
    await phone.sees("You have left this game.");
    await settled(phone);
    assert.doesNotMatch(await phone.text(), LIVE);
    assert.equal(await phone.page.getByRole("alert").count(), 0);
    await photograph(phone, "left");
    // The row says "Needs you" for as long as the leaver's slot is in the ring.
    await phone.tap("My games");
    await phone.sees("You are out");
  });
}

test("a finished draw that is cancelled no longer runs", async () => {
  await using sandbox = await Sandbox.start(3);
  await using phone = await Phone.of(browser);
  await drawn(sandbox, phone);
  await insist(sandbox, "/cancel");
  await phone.sees("This game was cancelled.");
  assert.doesNotMatch(await phone.text(), new RegExp(`${LIVE.source}|Verified`));
  await photograph(phone, "cancelled");
});

test("a game that the bot has deleted says so, and can be forgotten", async () => {
  await using sandbox = await Sandbox.start();
  await using emptied = await Sandbox.start();
  await using phone = await Phone.of(browser);
  const { invite } = await inPoll(sandbox, phone, 0);
  await swapBot(phone, emptied);
  await phone.open(invite);
  await phone.sees("The bot has deleted this game.");
  await phone.tap("Remove from my games");
  assert.doesNotMatch(await phone.text(), LIVE);
  await photograph(phone, "deleted");
  await phone.tap("Remove it");
  await phone.sees("but no games are");
  await close(phone);
});

test("no draw is called made before everyone has confirmed it", async () => {
  await using sandbox = await Sandbox.start();
  await using first = await Phone.of(browser);
  await using second = await Phone.of(browser);
  using terminal = new Terminal();
  const phones = [first, second];
  await first.joinSanta((await invited(sandbox, "/santa")).invite, "Socks");
  await second.joinSanta(await sandbox.invite(await sandbox.add("Beatrice")), "Tea");
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--yes"]);
  await sandbox.go(3);
  await terminal.sync();
  await first.tap("Yes, confirm");
  await first.sees("Nothing is needed from you right now. Waiting for 1 person");

  // The other two have confirmed, so this agent can already tell its giftee.
  await until("both confirmations", async () => {
    await second.tap("What was checked");
    const isAwaited = (await second.text("dialog .people")).includes("not done yet");
    await second.page.keyboard.press("Escape");
    return !isAwaited;
  });
  await second.button("Yes, confirm").waitFor();
  assert.equal(await second.page.locator(".gift").count(), 0);
  assert.doesNotMatch(await second.text(), /Nothing is needed/);
  for (const phone of phones) assert.doesNotMatch(await phone.text(), /The draw is made/);
  await second.tap("Yes, confirm");
  for (const phone of phones) await phone.sees("The draw is made!");
});

test("a new giftee is announced first, and putting that away sends the bot nothing", async () => {
  await using sandbox = await Sandbox.start(4);
  await using phone = await Phone.of(browser);
  await phone.joinSanta((await invited(sandbox, "/santa", 4)).invite, "Socks");
  await sandbox.go(5);
  await phone.tap("Yes, confirm");
  await phone.tap(/The draw is made/);
  const name = await phone.text(".giftee h2");
  const giftee = (await sandbox.state()).members.find((member) => member.name === name);
  await insist(sandbox, `/kick @${giftee?.username}`);
  const notice = phone.page.getByRole("alert").filter({ hasText: "Your giftee has changed" });
  const agree = () => phone.button(/^Yes/).click({ timeout: 1000 });
  await until("the new name", async () => (await notice.isVisible()) || void (await agree().catch(() => {})));
  await assertComesFirst(phone, "Your giftee has changed");

  await settled(phone);
  const cutShort: string[] = [];
  phone.page.on("requestfailed", (request) => cutShort.push(request.url()));
  await phone.tap("I have seen my new giftee");
  await notice.waitFor({ state: "hidden" });
  assert.equal(cutShort.length, 0);
  // This shows that the count would have noticed. It is repeated, since the agent is not always waiting for news.
  const wake = () => phone.page.evaluate(() => dispatchEvent(new Event("online")));
  await until("a wait for news that is cut short", async () => cutShort.length > 0 || void (await wake()));
  await phone.page.reload();
  await phone.sees(/You give to|The draw is made/);
  assert.equal(await notice.count(), 0);
});

test("in a classic draw, a leaver's Santa is told first of all", async () => {
  await using sandbox = await Sandbox.start(3);
  await using phone = await Phone.of(browser);
  await phone.open((await invited(sandbox, "/santa classic", 3)).invite);
  await sandbox.go(4);
  await phone.tap("Yes, confirm");
  await phone.tap(/Tap to see/);
  const name = await phone.text(".giftee h2");
  const giftee = (await sandbox.state()).members.find((member) => member.name === name);
  await insist(sandbox, `/kick @${giftee?.username}`);
  await phone.sees("no longer in the game");
  await assertComesFirst(phone, "no longer in the game");
  assert.doesNotMatch(await phone.text(), /You give to/);
  await photograph(phone, "classic-giftee-gone");
});

test("a refused amount shows its problem alone, and only until it is changed", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  await phone.open((await invited(sandbox, "/salary EUR yearly max=100k")).invite);
  await phone.type("What do you earn", "600k");
  await phone.tap("Continue");
  await phone.sees("but this poll takes from");
  assert.doesNotMatch(await phone.text(), /Read as/);
  await phone.type("What do you earn", "60k");
  await phone.sees("60,000 EUR");
  assert.doesNotMatch(await phone.text(), /but this poll takes/);
  await phone.tap("Continue");
  await phone.tap(/^Change$/);
  assert.equal(await phone.page.getByLabel("What do you earn").inputValue(), "60k");
});

test("an offer asks for enough secrets, its audit can be declined, and what it publishes is not called private", async () => {
  await using sandbox = await Sandbox.start();
  await using sender = await Phone.of(browser);
  await using receiver = await Phone.of(browser);
  const member = await sandbox.add("Annabel");
  await sandbox.say("/offer take=2", member);
  const invite = await sandbox.invite(member);
  await sender.open(invite);
  await sender.sees("Enter at least 3 secrets");
  assert.equal(await sender.page.locator(".pair").count(), 3);
  await sender.offer(invite, { Pie: "more butter", Soup: "bay leaf", Tea: "no milk" });
  await receiver.open(await sandbox.invite(await sandbox.add("Beatrice")));
  await receiver.page.getByLabel("Pie").check();
  await receiver.tap("Continue");
  await sandbox.go(2, member);
  await sender.tap("Yes, confirm");
  await receiver.sees("more butter");

  await sandbox.message("group", ({ file }) => file);
  await insist(sandbox, "/audit", member);
  await sender.button("No, keep them secret").waitFor();
  await photograph(sender, "audit");
  await sender.tap("No, keep them secret");
  await sender.sees("You declined the audit.");
  await sender.open(invite);
  await settled(sender);
  assert.doesNotMatch(await sender.text(), /This publishes/);
  assert.doesNotMatch(await receiver.text(), /bay leaf/);

  await sender.tap("Publish them after all");
  await sender.tap("I understand");
  for (const phone of [sender, receiver]) {
    assert.match(await phone.text(".published"), /The whole group can see this.*Soup: bay leaf/s);
    assert.doesNotMatch(await phone.text(), /Only you see this/);
  }
  await photograph(receiver, "published");
});

test("the list tells two polls apart, and catches up without sending anything", async () => {
  await using sandbox = await Sandbox.start();
  await using phone = await Phone.of(browser);
  using terminal = new Terminal();
  const member = await sandbox.add("Annabel");
  const begin = async (command: string) => {
    const said = await sandbox.say(command);
    await sandbox.message("group", ({ id, buttons }) => id > said && buttons[0]?.[0]?.label === "Join");
    await phone.open(await sandbox.invite(member));
  };
  await begin("/match");
  await phone.type(/^1$/, "chess");
  await phone.tap("Continue");
  await phone.sees("You are in.");
  await close(phone);
  await terminal.run(["join", await sandbox.invite(await sandbox.add("Terry")), "--item", "chess", "--yes"]);
  await sandbox.go(2);
  await terminal.sync();
  for (const _ of ["one poll", "its twin"]) {
    await begin("/salary EUR yearly");
    await phone.enterSalary("50k");
    await phone.sees("You are in.");
  }

  await phone.open(sandbox.origin);
  await phone.button(/Match.*Needs you/).waitFor();
  const polls = await phone.page.getByRole("button", { name: /Salary/ }).allInnerTexts();
  assert.equal(new Set(polls).size, 2);
  await photograph(phone, "list");
  assert.equal((await terminal.sync()).result, null, "the answer that is due has not been sent");
  await phone.tap(/Match/);
  await phone.tap("Yes, confirm");
  await phone.sees("It's a match!");
});
