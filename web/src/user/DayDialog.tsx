import { Fragment, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Day, daysIn, earlier, plusDays } from "@/app/day";
import { useProgram } from "@/app/session";
import { Action } from "@/components/Action";
import { Dialog, Done } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { DateField } from "@/components/fields";
import { ChangeNotice, type OutcomeProps } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { MakeUpOffer, UndoOffer } from "./DayOffers";
import { counted, excusable, useDayChanges } from "./dayChanges";
import { type CalendarDay, stateOf } from "./Month";
import type { Profile } from "./profile";

type Props = { user: Profile; day: CalendarDay; onClose: () => void };

/** What support can do about one day. */
export function DayDialog({ user, day, onClose }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const { makeUp: rules } = useProgram();
  const { date } = day;
  // The choices stay those of the day as it was clicked, so that none changes under the pointer.
  const [state] = useState(stateOf(day, user.excused));
  const [through, setThrough] = useState<Day | null>(date);
  const [confirming, setConfirming] = useState(false);
  const [outcome, setOutcome] = useState<OutcomeProps>();
  const changes = useDayChanges(user, date, setOutcome);
  const busy = changes.latest.isPending;

  const reach = { from: plusDays(user.today, -366), to: plusDays(user.today, 366) };
  const span = { from: date, to: through ?? date };
  const excused = state !== "EXCUSED_AHEAD";
  const canMakeUp = state === "MISSED" || (state === "BEFORE_START" && rules.beforeStart);
  const canUndo = counted.includes(state);
  const canExcuse = (excusable.includes(state) || !excused) && reach.from <= date && date <= reach.to;
  const excuse = () => changes.excuse(span.to, excused);

  const question = (
    <>
      <p>
        <b>{t("day.excuseQuestion", { days: daysIn(span), dates: format.range(span) })}</b> {t("day.excuseWarning")}
      </p>
      <ChangeNotice change={changes.latest} />
      <div className="row end">
        <Action autoFocus busy={busy} onClick={() => setConfirming(false)}>
          {t("excuse.back")}
        </Action>
        <Action className="primary" busy={busy} onClick={excuse}>
          {t("day.excuseDays", { days: daysIn(span) })}
        </Action>
      </div>
    </>
  );

  const choices = (
    <>
      {canMakeUp && <MakeUpOffer user={user} date={date} busy={busy} onMakeUp={changes.makeUp} />}
      {canUndo && <UndoOffer user={user} date={date} busy={busy} onUndo={changes.undo} />}
      {canExcuse && (
        <Form className="day-action" onSubmit={excused && span.to > date ? () => setConfirming(true) : excuse}>
          <p>{t(excused ? "day.excuseDefinition" : "day.withdrawDefinition")}</p>
          <div className="row inputs">
            <DateField
              label={t("day.through")}
              required
              min={date}
              max={earlier(reach.to, plusDays(date, 365))}
              value={through}
              onChange={setThrough}
            />
            <Action type="submit" busy={busy}>
              {t(excused ? "day.excuse" : "excuse.withdraw")}
            </Action>
          </div>
        </Form>
      )}
      {!(canMakeUp || canUndo || canExcuse) && <p className="muted">{t("day.nothingToDo")}</p>}
      <ChangeNotice change={changes.latest} />
      <div className="row end">
        <Action onClick={onClose}>{t("confirm.cancel")}</Action>
      </div>
    </>
  );

  return (
    <Dialog title={`${format.fullDay(date)} · ${t(`calendar.state.${state}`)}`} onClose={onClose}>
      {outcome ? (
        <Done {...outcome} onClose={onClose} />
      ) : (
        <Fragment key={String(confirming)}>{confirming ? question : choices}</Fragment>
      )}
    </Dialog>
  );
}
