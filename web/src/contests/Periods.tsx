import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { type Day, firstDay, plusDays, type Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Action } from "@/components/Action";
import { useFormat } from "@/i18n/format";
import type { PeriodName } from "./contest";
import { noTable } from "./tables";

const NeighboursQuery = graphql(`
  query NeighbourPeriods($program: ID!, $contest: String!, $before: Date, $after: Date) {
    previous: contestTables(program: $program, contest: $contest, date: $before, first: 1) { from }
    next: contestTables(program: $program, contest: $contest, date: $after, first: 1) { from }
  }
`);

/** Steps through the periods that are kept. Campaigns have gaps between them, so a date can be typed too. */
export function Periods({ name, dates }: { name: PeriodName; dates?: Range | null }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { today } = useProgram();
  const view = useView();
  const around = { before: dates && plusDays(dates.from, -1), after: dates && plusDays(dates.to, 1) };
  const { program, contest } = name;
  const { data } = useApi(NeighboursQuery, { program, contest, ...around }, { enabled: Boolean(dates) });
  const show = (date: Day | null) => view.set({ ...noTable, date });

  const step = (to: "previous" | "next", Icon: typeof ChevronLeft) => (
    <Action aria-label={t(`contests.${to}`)} busy={!data?.[to]} onClick={() => show(data?.[to]?.from ?? null)}>
      <Icon />
    </Action>
  );

  return (
    <div className="row apart">
      <div className="row">
        {step("previous", ChevronLeft)}
        {step("next", ChevronRight)}
        <b aria-live="polite">{dates && format.range(dates)}</b>
        {name.date && !(dates && dates.to >= today) && (
          <button type="button" className="quiet" onClick={() => show(null)}>
            {t("contests.latest")}
          </button>
        )}
      </div>
      <form className="row" action={(form) => show(String(form.get("date")))}>
        <input name="date" type="date" required min={firstDay} max={today} aria-label={t("contests.date")} />
        <button type="submit">{t("contests.goToDate")}</button>
      </form>
    </div>
  );
}
