import { isEqual, pick, pickBy } from "es-toolkit";
import { useEffect, useState } from "react";
import { session } from "@/app/storage";
import { merge } from "./merge";
import type { Setting, Settings } from "./settings";

/** The settings as this admin has edited them, as they were saved when she did, and when that save was made. */
type Draft = { base: Settings; mine: Settings; savedAt: string | null };

/** The settings in which `next` differs from `old`. */
export function difference(old: Settings, next: Settings): Partial<Settings> {
  return pickBy(next, (value, name) => !isEqual(old[name], value));
}

const itemOf = (name: string) => `daymark.draft.${name}`;

export const forgetDraft = (name: string) => session.removeItem(itemOf(name));

/**
 * Unsaved edits, laid over the `saved` settings, which another admin may change meanwhile. The tab keeps them under
 * `name`, across other pages and reloads. `changes` are the program's, newest first.
 */
export function useDraft(name: string, saved: Settings, changes: { at: string }[] = []) {
  const [kept, setDraft] = useState<Draft | null>(() => JSON.parse(session.getItem(itemOf(name)) ?? "null"));
  // A program that was deleted and made again under the same id has none of the earlier one's changes.
  const belongs = kept?.savedAt === null || changes.some(({ at }) => at === kept?.savedAt);
  const draft = belongs ? kept : null;
  const { base = saved, mine = saved } = draft ?? {};
  const { merged: settings, clashes } = merge(base, mine, saved);
  const edited = !isEqual(saved, settings);
  const rebase = (mine: Settings, base = saved) => setDraft({ base, mine, savedAt: changes[0]?.at ?? null });

  useEffect(() => {
    if (edited) {
      session.setItem(itemOf(name), JSON.stringify(draft));
    } else {
      forgetDraft(name);
      setDraft(null);
    }
  }, [name, draft, edited]);

  return {
    settings,
    edited,
    clashes,
    set(change: Partial<Settings>) {
      // A clash stays open until the admin has chosen, so its setting keeps the base that shows it.
      const clashing = clashes.map(({ path }) => (path[0] as { field: Setting }).field);
      rebase({ ...settings, ...change }, { ...saved, ...pick(base, clashing) });
    },
    /** Accepts what the form shows as an edit of what is saved now. */
    keepMine: () => rebase(settings),
    takeTheirs: () => rebase(merge(base, mine, saved, "theirs").merged),
    /** What was edited while the save was under way stays unsaved. */
    markSaved: (sent: Settings) => setDraft((latest) => latest && { ...latest, base: sent }),
    discard: () => setDraft(null),
  };
}

export type DraftState = ReturnType<typeof useDraft>;
