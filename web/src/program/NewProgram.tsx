import "./program.css";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { useAbilities } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Empty } from "@/components/states";
import { ProgramForm } from "./ProgramForm";

export default function NewProgram() {
  const { t } = useTranslation();
  const { editPrograms } = useAbilities();
  const [, navigate] = useLocation();
  const view = useView();

  return (
    <Page title={t("program.new")} subtitle={t("program.newSubtitle")}>
      {editPrograms ? (
        <ProgramForm onSaved={(program) => navigate(view.link("/program", { program }))} />
      ) : (
        <Empty>{t("program.readOnly")}</Empty>
      )}
    </Page>
  );
}
