import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { Empty, Loaded } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { useLabel } from "./rules";
import { Fold } from "./Section";

const ChangesQuery = graphql(`
  query Changes($program: ID!) { program(id: $program) { changes { at fields note actor } } }
`);

export function Changes() {
  const { t } = useTranslation();
  const format = useFormat();
  const label = useLabel();
  const { id, timeZone } = useProgram();
  const query = useApi(ChangesQuery, { program: id });

  return (
    <Fold title={t("changes.title")} definition={t("changes.definition")}>
      <Loaded query={query}>
        {({ program: { changes } }) =>
          changes.length === 0 ? (
            <Empty>{t("changes.none")}</Empty>
          ) : (
            <dl className="rule-sheet">
              {changes.map(({ at, fields, note, actor }, index) => (
                <div key={index}>
                  <dt>{[format.instant(at, timeZone), actor].filter(Boolean).join(" · ")}</dt>
                  <dd>
                    {fields.length === 0 && note === null
                      ? t("changes.created")
                      : fields.map(label.field).join(t("program.comma"))}
                    {note && <q>{note}</q>}
                  </dd>
                </div>
              ))}
            </dl>
          )
        }
      </Loaded>
    </Fold>
  );
}
