import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { usePages } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";
import { useAuditWords } from "@/components/audit";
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

export function StaffActions({ user: { userId, timeZone } }: { user: Profile }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id: program } = useProgram();
  const query = usePages(
    ["staff", program, userId],
    async (after, signal) => (await request(AuditQuery, { program, userId, after }, { signal })).audit,
  );
  const words = useAuditWords();
  const details = (detail: string) =>
    words
      .inputs(detail)
      .filter(({ name, value }) => name !== "reference" || !isRandom(value))
      .map((input) => t("program.rule", input))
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
                        {words.action(action)}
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
