import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { hasCode, lossesIn } from "@/api/request";
import { useSession } from "@/app/session";
import { Form } from "@/components/Form";
import { ProblemsContext } from "@/components/fields";
import { ChangeNotice, Problem } from "@/components/states";
import { Advanced, Basics } from "./Basics";
import { Boards } from "./Boards";
import { Bonuses } from "./Bonuses";
import { Contests } from "./Contests";
import { Days } from "./Days";
import type { DraftState } from "./draft";
import { Gifts } from "./Gifts";
import { Losses } from "./Losses";
import { Points } from "./Points";
import { emptiedBoards, problemsIn, refusedField } from "./problems";
import { Cycle, Milestones } from "./rewards";
import { useLabel } from "./rules";
import { SaveBar } from "./SaveBar";
import { SecondChances } from "./SecondChances";
import { useSave } from "./save";
import type { Saved, Settings } from "./settings";
import { Tags } from "./Tags";

type Props = { draft: DraftState; before: Settings; saved?: Saved; onSaved?: (id: string) => void };

/** Edits the `saved` program, or makes a new one. Only what differs from `before` is sent. */
export function ProgramForm({ draft, before, saved, onSaved }: Props) {
  const { t } = useTranslation();
  const label = useLabel();
  const { programs } = useSession();
  const { settings } = draft;
  const form = useRef<HTMLFormElement>(null);
  const [note, setNote] = useState("");
  const [confirming, setConfirming] = useState(false);
  const save = useSave(draft, saved, (id) => {
    setNote("");
    onSaved?.(id);
  });

  // A refusal marks its field, and a marked field stops the form. Saving again lifts the mark, as its cause may be gone.
  const [lifted, setLifted] = useState<Error | null>(null);
  const error = save.error === lifted ? null : save.error;
  const refused = refusedField(error, t);
  const losses = lossesIn(error);
  const conflict = hasCode(error, "CONFLICT");
  const taken = !saved && (conflict || (!save.isPending && programs.some(({ id }) => id === settings.id)));
  const problems = {
    ...(refused && { [refused.path]: refused.message }),
    ...(taken && { id: t("problem.idTaken") }),
    ...problemsIn(settings, t),
  };
  const boards = saved ? emptiedBoards(saved, settings, t) : [];

  useEffect(() => {
    // This unfolds the field that the server refused, and moves to it.
    if (error) form.current?.reportValidity();
  }, [error]);

  function send(force: boolean) {
    setConfirming(false);
    save.send(before, note, force);
  }

  function failure() {
    if (losses.length > 0) return null;
    if (refused) return <Problem>{`${label.field(refused.setting)} · ${refused.message}`}</Problem>;
    if (conflict) return <Problem>{t(saved ? "problem.conflict" : "problem.idTaken")}</Problem>;
    return <ChangeNotice change={{ ...save, error }} />;
  }

  const section = {
    settings,
    set(change: Partial<Settings>) {
      if (!save.isPending) save.reset();
      draft.set(change);
    },
  };

  return (
    <ProblemsContext value={problems}>
      <Form
        ref={form}
        className="stack sections"
        onSubmit={boards.length > 0 ? () => setConfirming(true) : () => send(false)}
      >
        <Basics {...section} saved={saved} />
        <Cycle {...section} />
        <Milestones {...section} />
        <Bonuses {...section} />
        <Gifts {...section} saved={saved} />
        <Contests {...section} saved={saved} />
        <Points {...section} />
        <Days {...section} />
        <SecondChances {...section} />
        <Boards {...section} />
        <Tags {...section} />
        <Advanced {...section} saved={saved} />
        <SaveBar
          draft={draft}
          isNew={!saved}
          save={save}
          failure={failure()}
          note={note}
          onNote={setNote}
          onSave={() => setLifted(save.error)}
        />
      </Form>
      {confirming && (
        <Losses
          losses={boards}
          blocked={draft.clashes.length > 0}
          onConfirm={() => send(false)}
          onCancel={() => setConfirming(false)}
        />
      )}
      {losses.length > 0 && (
        <Losses
          losses={losses.map(({ kind, name = "" }) => t(`loss.${kind}`, { name, kept: settings.historyLength }))}
          blocked={draft.clashes.length > 0}
          onConfirm={() => send(true)}
          onCancel={save.reset}
        />
      )}
    </ProblemsContext>
  );
}
