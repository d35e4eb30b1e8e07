// The URL's fragment: where to go, and after it whatever Telegram has added. Neither reaches a server.

function split(): { route: string; added: string } {
  const fragment = location.hash.slice(1);
  const start = fragment.search(/(^|[?&#])tgWebApp/);
  if (start < 0) return { route: fragment, added: "" };
  return { route: fragment.slice(0, start), added: fragment.slice(start).replace(/^[?&#]/, "") };
}

/** The fields of a JSON text, or none if it is not one. */
export function parsed<T>(json: string | null): Partial<T> {
  try {
    return JSON.parse(json ?? "{}") ?? {};
  } catch {
    return {};
  }
}

// A bot writes its own invite, and could end it with another account, which has no key here and remembers nobody.
const isPlainTab = window.TelegramWebviewProxy === undefined && parent === window;
const added = isPlainTab && split().route.startsWith("http") ? "" : split().added;
/** Telegram's come last, so of two with one name the later counts. */
const parameters = new Map(new URLSearchParams(added));
const data = parameters.get("tgWebAppData") ?? "";
const user = parsed<{ id: number; language_code: string }>(new URLSearchParams(data).get("user"));

/** What Telegram says at the launch. Outside Telegram the version is 0. */
export const launch = {
  version: Number.parseFloat(parameters.get("tgWebAppVersion") ?? "0"),
  theme: parsed<Record<string, string>>(parameters.get("tgWebAppThemeParams") ?? null),
  language: user.language_code,
  /** Signed by Telegram, for the bot to check. */
  data,
  /** Accounts can share a device, and must not share a key. */
  account: Number.isSafeInteger(user.id) ? String(user.id) : "browser",
};

/**
 * What the address names: a link from the bot, a stored game, someone's safety code, a game's button in its group,
 * or with `null` the list of games.
 */
export type Route =
  { link: string } | { id: string } | { code: string } | { join: string } | { organise: string } | null;

/** Once the page has moved on, this keeps a reload from following the launch's button again. */
const HOME = "home";

export function readRoute(): Route {
  const route = split().route || (new URLSearchParams(data).get("start_param") ?? "");
  const [, screen, game = ""] = route.match(/^(join|organise)-([0-9a-f]{32})$/) ?? [];
  if (screen) return screen === "join" ? { join: game } : { organise: game };
  if (route.startsWith("i=")) return { link: `${new URL(".", location.href)}#${route}` };
  if (route.startsWith("g=")) return { id: route.slice(2) };
  if (route.startsWith("code-")) return { code: route.slice(5) };
  // A copy of the page on another host takes the whole invite.
  if (route.startsWith("http")) return { link: route.replace(/%(23|2F|3A|3D)/gi, decodeURIComponent) };
  return null;
}

function fragmentOf(route: Route): string {
  if (!route) return added && HOME;
  if ("id" in route) return `g=${route.id}`;
  if ("code" in route) return `code-${route.code}`;
  if ("join" in route) return `join-${route.join}`;
  if ("organise" in route) return `organise-${route.organise}`;
  return route.link.replace(/#/g, "%23");
}

export function writeRoute(route: Route, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", `#${[fragmentOf(route), added].filter(Boolean).join("&")}`);
}

/** Small comforts, which may vanish: never a key, and never a secret. */
export const preferences = {
  get(name: string): string | null {
    try {
      return localStorage.getItem(`tamada-${launch.account}-${name}`);
    } catch {
      return null;
    }
  },
  set(name: string, value: string): void {
    try {
      localStorage.setItem(`tamada-${launch.account}-${name}`, value);
    } catch {
      // The page works without them.
    }
  },
};
