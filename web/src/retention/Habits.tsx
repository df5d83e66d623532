import { useTranslation } from "react-i18next";
import { graphql, type ResultOf } from "@/api/graphql";
import type { Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { type Tag, tagColor } from "@/app/tags";
import { csvName, rowsByTag } from "@/components/csv";
import { useFiguresByTag } from "@/components/figures";
import { Lines } from "@/components/Lines";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";

const SurvivalQuery = graphql(`
  query Survival($program: ID!, $where: SegmentInput, $from: Date!, $to: Date!) {
    analytics(program: $program, where: $where) { survival(from: $from, to: $to, days: 30) { length runs reached broke share } }
  }
`);

type Step = ResultOf<typeof SurvivalQuery>["analytics"]["survival"][number];

/** The day with the largest fall. A day that rests on under a tenth as many runs as day 2 is too noisy to name. */
function steepestDrop(steps: Step[]) {
  const [, ofDayTwo = 0] = steps.map(({ reached, broke }) => reached + broke);
  return steps
    .filter(({ reached, broke }) => broke > 0 && 10 * (reached + broke) >= ofDayTwo)
    .map(({ length, share, broke }) => ({
      day: length,
      broke,
      before: steps[length - 2]?.share ?? 1,
      after: share ?? 0,
    }))
    .sort((a, b) => b.before - b.after - (a.before - a.after))[0];
}

export function Habits({ range, tags }: { range: Range; tags: Tag[] }) {
  const { t } = useTranslation();
  const query = useFiguresByTag(SurvivalQuery, { program: useProgram().id, ...range }, tags);
  const sides = query.data ?? [];
  const known = sides.map(({ survival }) => survival.findLastIndex(({ share }) => share !== null) + 1);
  const days = [...Array(Math.max(0, ...known)).keys()].map((index) => index + 1);

  return (
    <DataPanel
      title={t("habits.title")}
      definition={t("habits.definition")}
      query={query}
      empty={() => days.length === 0 && t("habits.none")}
      csv={() => ({
        name: csvName("where-habits-break", ...tags, range),
        rows: rowsByTag(sides, ({ survival }) => survival.map(({ length, ...step }) => ({ day: length, ...step }))),
      })}
    >
      {() => (
        <>
          <Lines
            label={t("habits.title")}
            unit="share"
            steps={days}
            tick={(offset) => t("unit.DAY.offset", { offset })}
            lines={sides.map(({ tag, survival }, place) => ({
              name: tag ?? t("habits.going"),
              color: tagColor(place),
              values: survival.map(({ share }) => share),
            }))}
          />
          <ul className="findings">
            {sides.map(({ tag, survival }) => (
              <Drop key={tag} tag={tag} steps={survival} />
            ))}
          </ul>
        </>
      )}
    </DataPanel>
  );
}

function Drop({ tag, steps }: { tag: Tag; steps: Step[] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const drop = steepestDrop(steps);

  return (
    <li>
      {tag && <bdi className="badge">{tag}</bdi>}{" "}
      {drop
        ? t("habits.steepest", {
            day: drop.day,
            count: drop.broke,
            before: format.percent(drop.before),
            after: format.percent(drop.after),
          })
        : t("habits.noDrop")}
    </li>
  );
}
