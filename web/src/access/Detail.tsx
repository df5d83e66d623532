import { useTranslation } from "react-i18next";
import { useAuditWords } from "@/components/audit";

/** A longer value is folded, so that one list of rules does not fill the screen. */
const longestShown = 100;

export function Detail({ detail }: { detail: string }) {
  const { t } = useTranslation();
  const inputs = useAuditWords().inputs(detail);

  return (
    <div className="detail">
      {inputs.map(({ name, term, value }) =>
        value.length > longestShown ? (
          <details key={name}>
            <summary>{term}</summary>
            <bdi>{value}</bdi>
          </details>
        ) : (
          <bdi key={name}>{t("program.rule", { term, value })}</bdi>
        ),
      )}
    </div>
  );
}
