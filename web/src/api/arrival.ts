import { session } from "@/app/storage";
import { basePath, serverUrl } from "@/server";
import { savedKey, saveKey } from "./key";
import { post, timeLimits } from "./post";

const rememberItem = "daymark.remember";

async function ask(path: string, method: "GET" | "POST") {
  const response = await fetch(serverUrl(path), { method, signal: AbortSignal.timeout(timeLimits.heartbeat) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** Where single sign-on starts, or null on a server that takes only keys. */
export const loginUrl = async (): Promise<string | null> => (await ask("auth/options", "GET")).login;

/** A link that signs in at the provider, and comes back to what is on screen. */
export function loginLink(login: string) {
  const to = location.pathname.slice(basePath.length + 1) + location.search;
  return `${login}?${new URLSearchParams({ to })}`;
}

/** Holds the choice to stay signed in while the tab is away at the provider. */
export const rememberOnReturn = (remember: boolean) => session.setItem(rememberItem, String(remember));

let unfinished = false;

/** The provider sent the viewer back, and the key that should have been waiting did not come. */
export const signInUnfinished = () => unfinished && !savedKey();

async function takeProvidersKey() {
  const remember = session.getItem(rememberItem) === "true";
  session.removeItem(rememberItem);
  try {
    saveKey((await ask("auth/key", "POST")).key, remember);
  } catch {
    unfinished = true;
  }
}

/** The link that a first start prints is shown only once, so its key is remembered. An old link displaces no key. */
async function takeLinksKey(key: string) {
  const isKnown = () =>
    post({ query: "{ viewer { role } }" }, key, { timeLimit: timeLimits.heartbeat }).then(
      ({ errors }) => !errors,
      () => false,
    );
  if (!savedKey() || (await isKnown())) saveKey(key, true);
}

/** Takes the key that the URL's fragment holds or announces, and says whether there was such a fragment. */
async function takeKey() {
  const key = location.hash.match(/^#key=([\w-]+)/)?.[1];
  if (!key && location.hash !== "#signed-in") return false;
  history.replaceState(history.state, "", location.pathname + location.search);
  await (key ? takeLinksKey(key) : takeProvidersKey());
  return true;
}

/** Settles once the page may send its first request. The listener hears of a link that is pasted into the open tab. */
export function arrive(onLaterKey: () => void) {
  addEventListener("hashchange", async () => (await takeKey()) && onLaterKey());
  return takeKey();
}
