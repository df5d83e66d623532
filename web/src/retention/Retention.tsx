import "./retention.css";
import { useTranslation } from "react-i18next";
import { daysIn, earlier, wholePeriods } from "@/app/day";
import { useProgram } from "@/app/session";
import { useTags } from "@/app/tags";
import { useView } from "@/app/view";
import { Choice } from "@/components/Choice";
import { RangePage } from "@/components/RangePage";
import { TagFilter } from "@/components/TagFilter";
import { useFormat } from "@/i18n/format";
import { AverageCurve } from "./AverageCurve";
import { CohortMap } from "./CohortMap";
import type { Question } from "./cohorts";
import { Difference } from "./Difference";
import { Habits } from "./Habits";
import { Lifecycle } from "./Lifecycle";
import { Stickiness } from "./Stickiness";

const units = ["DAY", "WEEK", "MONTH"] as const;
const modes = ["EXACT", "ON_OR_AFTER"] as const;

export default function Retention() {
  const { t } = useTranslation();
  const format = useFormat();
  const { today, weekStart } = useProgram();
  const view = useView();
  const { tags } = useTags();
  const unit = view.oneOf("unit", units) ?? "WEEK";
  const mode = view.oneOf("mode", modes) ?? "EXACT";
  const Panels = tags.length > 1 ? Compared : Single;

  return (
    <RangePage
      title={t("retention.title")}
      usual="90d"
      filters={
        <div className="row apart">
          <TagFilter />
          <div className="row">
            <Choice
              label={t("retention.mode")}
              options={modes}
              nameOf={(mode) => t(`mode.${mode}.name`)}
              value={mode}
              onChange={(mode) => view.set({ mode })}
            />
            <Choice
              label={t("retention.unit")}
              options={units}
              nameOf={(unit) => t(`unit.${unit}.name`)}
              value={unit}
              onChange={(unit) => view.set({ unit })}
            />
          </div>
        </div>
      }
    >
      {(range) => {
        const { from, to } = wholePeriods(range, unit, weekStart);
        const covered = { from, to: earlier(to, today) };
        return (
          <>
            {unit !== "DAY" && daysIn(covered) > daysIn(range) && (
              <p className="notice">{t(`retention.widened.${unit}`, { dates: format.range(covered) })}</p>
            )}
            <Panels question={{ range, covered, unit, mode, tags }} />
          </>
        );
      }}
    </RangePage>
  );
}

function Curves({ question }: { question: Question }) {
  return (
    <div className="columns">
      <AverageCurve question={question} />
      <Habits range={question.range} tags={question.tags} />
    </div>
  );
}

/** How often one tag's users come, and how they come and go. */
function Activity({ question, tag }: { question: Question; tag: string | null }) {
  return (
    <div className="columns with-aside activity">
      <Lifecycle question={question} tag={tag} />
      <Stickiness range={question.range} tag={tag} />
    </div>
  );
}

function Single({ question }: { question: Question }) {
  const [tag = null] = question.tags;
  return (
    <>
      <CohortMap question={question} tag={tag} />
      <Curves question={question} />
      <Activity question={question} tag={tag} />
    </>
  );
}

/** What draws the tags together comes first. */
function Compared({ question }: { question: Question }) {
  const [first, second, third] = question.tags;
  return (
    <>
      <Curves question={question} />
      {first && second && !third && <Difference question={question} first={first} second={second} />}
      {question.tags.map((tag) => (
        <CohortMap key={tag} question={question} tag={tag} />
      ))}
      {question.tags.map((tag) => (
        <Activity key={tag} question={question} tag={tag} />
      ))}
    </>
  );
}
