import "./program.css";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useApi } from "@/api/hooks";
import { useAbilities, useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Failure, Loading } from "@/components/states";
import { DeleteProgram } from "./DeleteProgram";
import { ProgramForm } from "./ProgramForm";
import { RuleSheet } from "./RuleSheet";
import { SettingsQuery } from "./settings";

export default function Program() {
  const { t } = useTranslation();
  const { id } = useProgram();
  const { editPrograms } = useAbilities();
  const view = useView();
  const { data, error, refetch } = useApi(SettingsQuery, { program: id });

  // Once there is a form it stays, whatever a later refresh meets: it may hold unsaved work.
  function content() {
    if (!data) return error ? <Failure error={error} onRetry={refetch} /> : <Loading />;
    if (!editPrograms) return <RuleSheet settings={data.program} />;
    return <ProgramForm saved={data.program} hasUsers={data.analytics.totalUsers > 0} />;
  }

  return (
    <Page
      title={t("program.title")}
      subtitle={t(editPrograms ? "program.subtitle" : "program.readOnly")}
      controls={
        editPrograms && (
          <>
            <Link className="button" href={view.link("/program/new")}>
              <Plus />
              {t("program.new")}
            </Link>
            <DeleteProgram id={id} />
          </>
        )
      }
    >
      {content()}
    </Page>
  );
}
