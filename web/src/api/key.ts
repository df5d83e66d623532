import { local, session } from "@/app/storage";
import { serverUrl } from "@/server";

const keyItem = "daymark.key";

/**
 * A random mark that all tabs share from a sign-in to the sign-out. A tab's own key is good only under the mark that it
 * was saved with, so signing out also reaches a tab that was asleep, or showing another site.
 */
const markItem = "daymark.signedIn";

/** `randomUUID` would not do: a dashboard served over plain HTTP has none. */
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The key that the viewer signed in with, or "" on a server that needs none. */
export const savedKey = () => session.getItem(keyItem) ?? local.getItem(keyItem) ?? "";

/** Keeps a key until the tab closes or, if asked to remember it, until the viewer signs out. */
export function saveKey(key: string, remember: boolean) {
  session.removeItem(keyItem);
  local.removeItem(keyItem);
  (remember ? local : session).setItem(keyItem, key);
  local.setItem(markItem, local.getItem(markItem) ?? randomText());
  followMark();
}

/** Signs out of every tab. */
export function signOut() {
  endKey(local.getItem(keyItem));
  local.removeItem(keyItem);
  local.removeItem(markItem);
  leave();
}

const listeners = new Set<() => void>();

/** Calls the listener when the viewer signs out, here or in another tab. Returns a function that stops it. */
export function onSignOut(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A person's key ends on the server too, and any other is left alone. If this is lost, the key runs out by itself. */
function endKey(key: string | null) {
  if (!key) return;
  const headers = { Authorization: `Bearer ${key}` };
  fetch(serverUrl("auth/logout"), { method: "POST", headers, keepalive: true }).catch(console.warn);
}

function leave() {
  endKey(session.getItem(keyItem));
  session.clear();
  seenMark = null;
  for (const listener of listeners) listener();
}

/** The mark as this page last saw it. A page in the back/forward cache can be behind its own tab. */
let seenMark = session.getItem(markItem);

function followMark() {
  const mark = local.getItem(markItem);
  if (seenMark && seenMark !== mark) leave();
  if (mark) session.setItem(markItem, mark);
  seenMark = mark;
}

followMark();
addEventListener("storage", followMark);
addEventListener("pageshow", followMark);
