import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { TrimmedField } from "@/components/fields";
import { Clashes } from "./Clashes";
import type { DraftState } from "./draft";
import { makeUpWarning } from "./problems";

type Props = {
  draft: DraftState;
  isNew: boolean;
  save: { isIdle: boolean; isPending: boolean; isSuccess: boolean; reset: () => void };
  failure: ReactNode;
  note: string;
  onNote: (note: string) => void;
  /** Called before the browser checks the form. */
  onSave: () => void;
};

export function SaveBar({ draft, isNew, save, failure, note, onNote, onSave }: Props) {
  const { t } = useTranslation();
  const { edited, clashes } = draft;
  const unsaved = edited || isNew;
  const warning = makeUpWarning(draft.settings);

  // Each choice of the admin's answers the last failure, so it goes.
  const choose = (choice: () => void) => () => {
    save.reset();
    choice();
  };

  return (
    <div className="card row end save-bar" data-floating={unsaved || !save.isIdle}>
      {warning && (
        <div className="notice warm">
          <TriangleAlert />
          <p>{t(`makeUpWarning.${warning}`)}</p>
        </div>
      )}
      {clashes.length > 0 ? (
        <Clashes clashes={clashes} onKeepMine={choose(draft.keepMine)} onTakeTheirs={choose(draft.takeTheirs)} />
      ) : (
        unsaved && failure
      )}
      <p role="status" className="muted">
        {unsaved ? t("program.unsaved") : save.isSuccess && t("program.saved")}
      </p>
      {edited && !isNew && (
        <div className="unlabelled">
          <TrimmedField
            label={t("program.note")}
            placeholder={t("program.note")}
            maxLength={200}
            value={note}
            onChange={onNote}
          />
        </div>
      )}
      <Action disabled={!edited || save.isPending} onClick={choose(draft.discard)}>
        {t("program.discard")}
      </Action>
      <Action
        type="submit"
        className="primary"
        busy={!unsaved || clashes.length > 0 || save.isPending}
        onClick={onSave}
      >
        {t(isNew ? "program.create" : "program.save")}
      </Action>
    </div>
  );
}
