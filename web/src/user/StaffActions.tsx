import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { usePages } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";
import { Panel } from "@/components/Panel";
import { Empty, Loaded, More } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { isRandom } from "./adjustment";
import type { Profile } from "./profile";

const AuditQuery = graphql(`
  query StaffActions($program: ID!, $userId: ID!, $after: String) {
    audit(program: $program, userId: $userId, first: 20, after: $after) {
      nodes { at actor action detail }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** The parts of a mutation's input that say nothing about what it did. */
const plumbing = ["program", "userId", "idempotencyKey"];

export function StaffActions({ user: { userId, timeZone } }: { user: Profile }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id: program } = useProgram();
  const query = usePages(
    ["staff", program, userId],
    async (after, signal) => (await request(AuditQuery, { program, userId, after }, { signal })).audit,
  );
  const named = (group: string, name: string) => t(`staff.${group}.${name}`, { defaultValue: "{{name}}", name });

  function written(value: unknown) {
    if (typeof value === "boolean") return t(value ? "program.yes" : "clash.no");
    return value === null ? t("clash.empty") : [value].flat().join(t("program.comma"));
  }

  const details = (detail: string) =>
    Object.entries(JSON.parse(detail || "{}"))
      .filter(([name, value]) => !plumbing.includes(name) && value !== 0 && written(value) !== "")
      .filter(([name, value]) => name !== "reference" || !isRandom(String(value)))
      .map(([name, value]) => t("program.rule", { term: named("input", name), value: written(value) }))
      .join(" · ");

  return (
    <Panel title={t("staff.title")} definition={t("staff.definition")}>
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty>{t("staff.none")}</Empty>
          ) : (
            <>
              <table className="history">
                <thead>
                  <tr>
                    <th>{t("history.when")}</th>
                    <th>{t("staff.who")}</th>
                    <th>{t("history.what")}</th>
                  </tr>
                </thead>
                <tbody>
                  {entries.map(({ at, actor, action, detail }, index) => (
                    <tr key={index}>
                      <td>{format.instant(at, timeZone)}</td>
                      <td>{actor}</td>
                      <td>
                        {named("action", action)}
                        <div className="muted">{details(detail)}</div>
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
              <More query={query} label={t("staff.more")} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
