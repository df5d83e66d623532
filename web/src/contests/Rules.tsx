import { useTranslation } from "react-i18next";
import { Panel } from "@/components/Panel";
import { useRewardParts } from "@/components/reward";
import type { Contest } from "./contest";

export function Rules({ contest: { prizes, league, graceHours } }: { contest: Contest }) {
  const { t } = useTranslation();
  const partsOf = useRewardParts();

  return (
    <Panel title={t("contests.rules")} definition={t(prizes.length > 0 ? "contests.firstFits" : "contests.noPrizes")}>
      {prizes.length > 0 && (
        <table className="contest-list">
          <thead>
            <tr>
              <th>{t("contests.places")}</th>
              <th>{t("contests.prize")}</th>
            </tr>
          </thead>
          <tbody>
            {prizes.map(({ toRank, tier, reward }) => (
              <tr key={`${toRank} ${tier}`}>
                <td>{[t("contests.top", { count: toRank }), tier].filter(Boolean).join(" · ")}</td>
                <td>{partsOf(reward).join(t("program.comma"))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {league && <p className="definition">{t("contests.league", league)}</p>}
      {graceHours > 0 && <p className="definition">{t("contests.grace", { count: graceHours })}</p>}
    </Panel>
  );
}
