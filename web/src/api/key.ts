const item = "daymark.key";

/** The key that the viewer signed in with, or "" on a server that needs none. */
export function savedKey() {
  return sessionStorage.getItem(item) ?? localStorage.getItem(item) ?? "";
}

/** Keeps a key until the tab closes or, if asked to remember it, until the viewer signs out. */
export function saveKey(key: string, remember: boolean) {
  forgetKey();
  (remember ? localStorage : sessionStorage).setItem(item, key);
}

export function forgetKey() {
  sessionStorage.removeItem(item);
  localStorage.removeItem(item);
}
