import { Gift, Snowflake } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Panel } from "@/components/Panel";
import { Empty } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { perfectDays, perfectMonth } from "./payout";
import type { Settings } from "./settings";
import { useRewardParts } from "./wording";

export function Preview({ settings }: { settings: Settings }) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const steps = settings.cycle.map((reward, index) => ({ ...reward, day: index + 1 }));
  const [headline, ...extras] = partsOf(perfectMonth(settings));

  return (
    <aside className="stack preview">
      <Panel title={t("preview.strip")} definition={t("preview.stripDefinition")}>
        {steps.length === 0 ? (
          <Empty>{t("preview.noCycle")}</Empty>
        ) : (
          <ol className="strip">
            {steps.map((step) => (
              <li key={step.day} title={partsOf(step).join(", ")}>
                <small>{t("unit.DAY.offset", { offset: step.day })}</small>
                <b>+{format.compact(step.points || 0)}</b>
                <span>
                  {step.freezes > 0 && <Snowflake role="img" aria-label={t("program.freezes")} />}
                  {step.items.length > 0 && <Gift role="img" aria-label={t("program.item")} />}
                </span>
              </li>
            ))}
          </ol>
        )}
      </Panel>
      <Panel title={t("preview.month")} definition={t("preview.monthDefinition", { days: perfectDays })}>
        <strong className="stat-value">{headline ?? t("program.nothing")}</strong>
        <ul className="row">
          {extras.map((part) => (
            <li key={part} className="badge">
              {part}
            </li>
          ))}
        </ul>
      </Panel>
    </aside>
  );
}
