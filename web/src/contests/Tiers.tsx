import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Range } from "@/app/day";
import { useView } from "@/app/view";
import { csvName } from "@/components/csv";
import { Download } from "@/components/Download";
import { Panel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";
import type { Contest } from "./contest";
import { opening } from "./tables";

type Props = { contest: Contest; dates: Range; tiers: { tier: string; seats: number; cohorts: number }[] };

export function Tiers({ contest, dates, tiers }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();
  const most = Math.max(1, ...tiers.map(({ seats }) => seats));
  const linkTo = (tier: string) => view.with(opening({ group: null, tier, cohort: 1 }));

  return (
    <Panel
      title={t("contests.tiers")}
      definition={t("contests.tiersDefinition")}
      controls={<Download name={csvName("tiers", contest.key, dates)} rows={tiers} />}
    >
      <table className="bars contest-list">
        <thead>
          <tr>
            <th>{t("contests.tier")}</th>
            <th className="number">{t("state.users")}</th>
          </tr>
        </thead>
        <tbody>
          {tiers.toReversed().map(({ tier, seats, cohorts }) => (
            <tr key={tier}>
              <td>
                <div style={{ backgroundSize: `${(100 * seats) / most}%` }}>
                  {cohorts > 0 ? <Link href={linkTo(tier)}>{tier}</Link> : tier}
                </div>
              </td>
              <td className="number">{format.number(seats)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
