// What must hold when pages close, storage vanishes, tabs multiply and Telegram misbehaves.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { after, test } from "node:test";
import { launch, Phone } from "./phone";
import { type Member, Sandbox, TARGET, Terminal, until } from "./sandbox";
import { launched, PROFILES, TelegramApp } from "./telegram";

const browser = await launch();
const sandbox = await Sandbox.start();
after(() => Promise.all([browser.close(), sandbox[Symbol.asyncDispose]()]));
await sandbox.begin("/salary EUR yearly smallest=3");

const BUNDLE = join(TARGET, "web");
/** A salary's join is longer than this, and a read is shorter. */
const SMALLEST_JOIN = 500;
/** What goes before the message, and is new in every request. */
const LONGEST_ENVELOPE = 200;

let newcomers = 0;

/** Someone new, with an invite to the poll that these tests share. */
async function newcomer() {
  const member = await sandbox.add(`Annabel ${++newcomers}`);
  return { member, invite: await sandbox.invite(member) };
}

/** How many times the game's record shows them joining, whatever became of the seat. */
async function joins(phone: Phone, { name }: Member): Promise<number> {
  await phone.tap("What was checked");
  const [download] = await Promise.all([phone.page.waitForEvent("download"), phone.tap("Save the game's record")]);
  await phone.page.keyboard.press("Escape");
  return readFileSync(await download.path(), "utf8").split(`"name":"${name}"`).length - 1;
}

for (const [moment, arrives] of [
  ["before its message arrives", false],
  ["before the answer comes back", true],
] as const) {
  test(`a page closed ${moment} finishes the step when it is reopened`, async () => {
    await using phone = await Phone.of(browser);
    const { member, invite } = await newcomer();
    let held: Buffer | undefined;
    await phone.context.route("**/v1/call", async (route) => {
      const body = route.request().postDataBuffer() ?? Buffer.of();
      if (body.length < SMALLEST_JOIN) return route.continue();
      // A request that is merely held would be let go when its page closes.
      await (arrives ? route.fetch() : route.abort());
      held = body;
    });
    await phone.open(invite);
    await phone.enterSalary("64 000");
    const first = await until("the join to leave", async () => held);
    await phone.open("about:blank");
    await phone.context.unrouteAll({ behavior: "ignoreErrors" });
    const earlier = phone.requests.length;

    await phone.open(invite);
    await phone.sees("You are in.");
    await phone.sees("64,000 EUR");
    assert.equal(await joins(phone, member), 1);
    const again = phone.requests.slice(earlier).some(({ bytes }) => bytes.includes(first.subarray(LONGEST_ENVELOPE)));
    assert.equal(again, !arrives, "the saved message goes out again, byte for byte, only if it is missing");
  });
}

test("wiped storage is restored from the phrase, which the terminal agent takes too", async () => {
  await using phone = await Phone.of(browser);
  const { member, invite } = await newcomer();
  await phone.open(invite);
  await phone.enterSalary("64k");
  await phone.sees("You are in.");
  const phrase = await phone.phrase();
  const link = await sandbox.linkBack(member);

  await phone.wipe(link);
  await phone.open(link);
  await phone.sees("Your key is not on this device");
  await phone.type("Your 24 words", phrase.split(" ").slice(1).join(" "));
  await phone.tap("Restore");
  await phone.sees("this has 23");
  await phone.type("Your 24 words", `  ${phrase.toUpperCase().replaceAll(" ", "\n")} `);
  await phone.tap("Restore");
  await phone.sees("64,000 EUR");

  // The first invite would let a new key in, were it not spent. No new key may stay behind.
  await phone.wipe(link);
  await phone.open(invite);
  await phone.sees("This invite has been used already");
  await phone.open(link);
  await phone.sees("Your key is not on this device");
  await phone.open(invite);
  await phone.type("Your 24 words", phrase);
  await phone.tap("Restore");
  await phone.sees("64,000 EUR");
  assert.equal(await joins(phone, member), 1);

  using terminal = new Terminal();
  await terminal.run(["restore"], `${phrase}\n`);
  assert.match(await terminal.run(["join", link, "--yes"]), /64,000 EUR/);
});

test("two tabs opened at once make one key, and only one of them plays", async () => {
  await using phone = await Phone.of(browser);
  const telegram = await new TelegramApp().install(phone);
  const { member, invite } = await newcomer();
  const tabs = [phone.page, await phone.context.newPage()];
  await Promise.all(tabs.map((tab) => tab.goto(launched(invite, member.id))));
  const showing = (text: string) =>
    until(text, async () => {
      for (const tab of tabs) if (await tab.getByText(text).filter({ visible: true }).isVisible()) return tab;
      return undefined;
    });
  const idle = await showing("open in another tab");
  phone.page = await showing("What do you earn");
  assert.notEqual(phone.page, idle);
  await phone.enterSalary("64k");
  await phone.sees("You are in.");

  await idle.getByRole("button", { name: "Use it here" }).click();
  await phone.sees("open in another tab");
  phone.page = idle;
  await phone.sees("64,000 EUR");
  await phone.tap("What was checked");
  await phone.page.getByText("Save the game's record").click();
  await phone.tap("Copy this device's own");
  await phone.sees("Copied");
  assert.equal((await phone.pasted()).split(`"name":"${member.name}"`).length - 1, 1);
  assert.equal(telegram.events.filter((event) => event === "web_app_secure_storage_save_key").length, 1);
});

test("a tab that has not heard of its successor can send nothing new", async () => {
  await using phone = await Phone.of(browser);
  const { member, invite } = await newcomer();
  await phone.page.addInitScript("navigator.locks.request = (...given) => Promise.resolve(given.at(-1)())");
  await phone.page.goto(invite);
  await phone.sees("What do you earn");
  const successor = await phone.context.newPage();
  await successor.goto(invite);
  await successor.getByText("What do you earn").waitFor();
  await phone.type("What do you earn", "64k");
  await phone.tap("Continue");
  await phone.sees("open in another tab");
  assert(!phone.sent(member.name));
});

test("inside Telegram: its parameters, colours, keychain and cloud", async () => {
  await using phone = await Phone.of(browser);
  const telegram = await new TelegramApp().install(phone);
  const { member, invite } = await newcomer();
  await phone.open(launched(invite, member.id, "ru"));
  await phone.sees("Шифруется на этом устройстве");
  assert.equal(await phone.page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(14, 22, 33)");
  await phone.tap("English");
  await phone.enterSalary("64k");
  await phone.tap("Close");
  await until("the app to close", async () => telegram.events.includes("web_app_close"));
  const phrase = await phone.phrase();
  assert.deepEqual([...telegram.stores.secure.values()], [phrase]);
  assert.equal(telegram.stores.device.size, 0);

  await phone.tap("My key");
  await phone.type("Passphrase", "otter lantern plum");
  await phone.type("Passphrase again", "otter lantern plum");
  await phone.tap("Save in Telegram");
  await phone.sees("The copy is saved");
  assert.match(telegram.cloud.get("sealed-key") ?? "", /^-----BEGIN AGE ENCRYPTED FILE-----/);

  for (const keychain of ["silent", "fails"] as const) {
    telegram.keychain = keychain;
    await phone.open(launched(invite, member.id, "en", "?"));
    await phone.sees("Your key could not be read");
  }
  telegram.keychain = "works";
  await phone.tap("Try again");
  await phone.sees("64,000 EUR");
  assert.deepEqual([...telegram.stores.secure.values(), ...telegram.stores.device.values()], [phrase]);

  // Another account on the same phone has its own cloud.
  const cloud = new Map(telegram.cloud);
  telegram.cloud.clear();
  await phone.open(launched(`${sandbox.origin}/`, member.id + 1, "en", "#"));
  await phone.sees("No games yet");

  await using desktop = await Phone.of(browser);
  const app = await new TelegramApp(PROFILES.desktop, cloud).install(desktop);
  await app.open(invite, member.id);
  await desktop.type("Passphrase", "otter lantern");
  await desktop.tap("Restore");
  await desktop.sees("That passphrase is wrong");
  await desktop.type("Passphrase", "otter lantern plum");
  await desktop.tap("Restore");
  await desktop.sees("64,000 EUR");
  assert.deepEqual([...app.stores.device.values()], [phrase]);
});

test("with the bot gone the page says so, and sends its answer when the bot is back", async () => {
  await using phone = await Phone.of(browser);
  const { member, invite } = await newcomer();
  await phone.open(invite);
  await phone.type("What do you earn", "64k");
  await phone.tap("Continue");
  await phone.button("Yes, confirm").waitFor();
  await sandbox.restart(6);
  await phone.sees("The bot cannot be reached");
  await phone.tap("Yes, confirm");
  await phone.sees("You are in.");
  assert.equal(await joins(phone, member), 1);
});

test("a copy on another origin plays with no preflight, and no invite gives it another key", async () => {
  const types = { ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
  await using mirror = createServer(({ url }, response) => {
    const name = url === "/tamada/" ? "index.html" : basename(url ?? "");
    response.setHeader("content-type", types[extname(name) as keyof typeof types] ?? "text/html");
    response.end(readFileSync(join(BUNDLE, name)));
  }).listen(0, "127.0.0.1");
  await once(mirror, "listening");
  await using phone = await Phone.of(browser);
  const [copy, { invite }] = [`http://127.0.0.1:${(mirror.address() as AddressInfo).port}/tamada/`, await newcomer()];
  await phone.open(copy);
  await phone.type("Have an invite link?", `tamada join ${invite}`);
  await phone.tap(/^Open$/);
  // The relay answers no preflight, so any request that needed one would fail.
  await phone.enterSalary("64k");
  await phone.sees("You are in.");
  await phone.page.reload();
  await phone.sees("64,000 EUR");

  await phone.page.goto("about:blank");
  await phone.open(`${copy}#${invite}&tgWebAppData=${encodeURIComponent('user={"id":7}')}`);
  await phone.sees("64,000 EUR");
});

for (const [lack, script] of [
  ["without WebAssembly", "delete window.WebAssembly"],
  [
    "where WebAssembly may not compile, as before iOS 16,",
    "WebAssembly.Module = function () { throw new EvalError() }",
  ],
] as const) {
  test(`${lack} the page says why it cannot run`, async () => {
    await using phone = await Phone.of(browser);
    await phone.context.addInitScript(script);
    await phone.open(sandbox.origin);
    await phone.sees("Tamada cannot run here");
    await phone.sees("iOS 16, Chrome or Android System WebView 108");
  });
}

test("a browser that lets the page store nothing is told so, and not that another tab is open", async () => {
  await using phone = await Phone.of(browser);
  await phone.context.addInitScript(`if (navigator.locks) navigator.locks.request = navigator.locks.query = () =>
    Promise.reject(new DOMException("The request was denied.", "SecurityError"))`);
  await phone.open(sandbox.origin);
  await phone.sees("does not let the page save anything");
});

test("the whole bundle is under 935 KB as it is served", () => {
  const served = readdirSync(BUNDLE).filter((name) => name.endsWith(".br"));
  const bytes = served.reduce((sum, name) => sum + statSync(join(BUNDLE, name)).size, 0);
  assert(served.some((name) => name.includes(".wasm")));
  assert(bytes < 935_000, `${bytes} bytes`);
});
