import { isEqual } from "es-toolkit";
import { useRef } from "react";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { updateAnswer } from "@/api/hooks";
import { hasCode, request } from "@/api/request";
import { ProgramFragment, updateSession } from "@/app/session";
import { type DraftState, difference } from "./draft";
import { merge } from "./merge";
import { type Saved, SavedFragment, SavedQuery, type Settings, settingsOf } from "./settings";

const SaveMutation = graphql(
  `
  mutation SaveProgram($input: ProgramInput!, $ifRevision: ID, $ifNew: Boolean!, $note: String, $force: Boolean!) {
    saveProgram(input: $input, ifRevision: $ifRevision, ifNew: $ifNew, note: $note, force: $force) {
      saved: program { ...Saved }
      program { ...Program }
    }
  }
`,
  [SavedFragment, ProgramFragment],
);

const StoredQuery = graphql(
  "query Stored($id: ID!) { saved: program(id: $id) { ...Saved } program(id: $id) { ...Program } }",
  [SavedFragment, ProgramFragment],
);

/** Saves a draft over the `saved` program, or as a new one. The server refuses a save over anything that the form has not seen. */
export function useSave(draft: DraftState, saved: Saved | undefined, onSaved: (id: string) => void) {
  const sent = useRef({ before: draft.settings, after: draft.settings });

  const save = useChange(SaveMutation, {
    async recover({ input }) {
      const stored = await request(StoredQuery, { id: input.id }).catch((error) =>
        hasCode(error, "NOT_FOUND") ? undefined : Promise.reject(error),
      );
      if (!stored) return undefined;
      // The save is there if making its edits once more would change nothing.
      const now = settingsOf(stored.saved);
      return isEqual(merge(sent.current.before, sent.current.after, now).merged, now)
        ? { saveProgram: stored }
        : undefined;
    },
    onSuccess({ saveProgram }, { input }) {
      updateAnswer(SavedQuery, { program: input.id }, () => ({ program: saveProgram.saved }));
      updateSession(saveProgram.program);
      draft.markSaved(sent.current.after);
      onSaved(input.id);
    },
  });

  function send(before: Settings, note: string, force: boolean) {
    const after = draft.settings;
    sent.current = { before, after };
    draft.keepMine();
    const input = { ...difference(before, after), id: after.id };
    save.mutate({ input, ifRevision: saved?.revision, ifNew: !saved, note: note || null, force });
  }

  return { ...save, send };
}
