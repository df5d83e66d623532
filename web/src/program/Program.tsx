import "./program.css";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useApi } from "@/api/hooks";
import { useAbilities, useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Loaded } from "@/components/states";
import { Changes } from "./Changes";
import { DeleteProgram } from "./DeleteProgram";
import { difference, useDraft } from "./draft";
import { ExcusedDates, ExcuseEveryone } from "./excuses";
import { Preview } from "./Preview";
import { ProgramForm } from "./ProgramForm";
import { RuleSheet } from "./RuleSheet";
import { Snippet } from "./Snippet";
import { type Saved, SavedQuery, settingsOf } from "./settings";

export default function Program() {
  const { t } = useTranslation();
  const { id } = useProgram();
  const { editPrograms, createPrograms } = useAbilities();
  const view = useView();
  const query = useApi(SavedQuery, { program: id });

  return (
    <Page
      title={t("program.title")}
      subtitle={t(editPrograms ? "program.subtitle" : "program.readOnly")}
      controls={
        editPrograms && (
          <>
            <ExcuseEveryone />
            {createPrograms && (
              <Link className="button" href={view.link("/program/new")}>
                <Plus />
                {t("program.new")}
              </Link>
            )}
            <DeleteProgram id={id} />
          </>
        )
      }
    >
      <Loaded query={query}>{({ program }) => <Rules saved={program} />}</Loaded>
    </Page>
  );
}

function Rules({ saved }: { saved: Saved }) {
  const { editPrograms } = useAbilities();
  const { today } = useProgram();
  const draft = useDraft(saved.id, settingsOf(saved), saved.changes);

  return (
    <div className="columns with-aside">
      <div className="stack sections">
        {editPrograms ? (
          <ProgramForm draft={draft} before={settingsOf(saved)} saved={saved} />
        ) : (
          <RuleSheet settings={saved} />
        )}
        <ExcusedDates />
        <Changes />
        <Snippet />
      </div>
      <Preview input={{ ...difference(saved, draft.settings), id: saved.id }} settings={draft.settings} today={today} />
    </div>
  );
}
