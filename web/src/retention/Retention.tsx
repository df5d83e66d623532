import "./retention.css";
import { useTranslation } from "react-i18next";
import { useRange } from "@/app/range";
import { useView } from "@/app/view";
import { Choice } from "@/components/Choice";
import { Page } from "@/components/Page";
import { QuietRange } from "@/components/QuietRange";
import { RangePicker } from "@/components/RangePicker";
import { useFormat } from "@/i18n/format";
import { AverageCurve } from "./AverageCurve";
import { CohortMap } from "./CohortMap";
import { useCohorts } from "./cohorts";
import { Lifecycle } from "./Lifecycle";
import { Stickiness } from "./Stickiness";

const units = ["DAY", "WEEK", "MONTH"] as const;

export default function Retention() {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();
  const { range, preset } = useRange("90d");
  const unit = view.oneOf("unit", units) ?? "WEEK";
  const cohorts = useCohorts(range, unit);

  return (
    <Page
      title={t("retention.title")}
      subtitle={format.range(range)}
      controls={
        <>
          <Choice
            label={t("retention.unit")}
            options={units}
            nameOf={(unit) => t(`unit.${unit}.name`)}
            value={unit}
            onChange={(unit) => view.set({ unit })}
          />
          <RangePicker range={range} preset={preset} />
        </>
      }
    >
      <QuietRange range={range} />
      <CohortMap query={cohorts} unit={unit} />
      <div className="columns">
        <AverageCurve query={cohorts} unit={unit} />
        <Stickiness range={range} />
      </div>
      <Lifecycle range={range} unit={unit} />
    </Page>
  );
}
