import { CloudOff } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { request } from "@/api/request";
import { type Day, daysIn, earlier, later, plusDays } from "@/app/day";
import { CatchingUp } from "@/app/notices";
import { ProgramFragment, updateSession, useAbilities, useProgram } from "@/app/session";
import { Action } from "@/components/Action";
import { Dialog, Done } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { DateField, TrimmedField } from "@/components/fields";
import { ChangeNotice } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { Fold } from "./Section";

const ExcuseMutation = graphql(
  "mutation ExcuseEveryone($input: ExcuseEveryoneInput!) { excuseEveryone(input: $input) { program { ...Program } } }",
  [ProgramFragment],
);

const ExcusedQuery = graphql(
  "query Excused($program: ID!) { program(id: $program) { ...Program excused { from to } } }",
  [ProgramFragment],
);

function useExcuse() {
  const { id } = useProgram();
  return useChange(ExcuseMutation, {
    async recover({ input: { from, to, excused = true } }) {
      const { program } = await request(ExcusedQuery, { program: id });
      const made = excused
        ? program.excused.some((span) => span.from <= from && to <= span.to)
        : program.excused.every((span) => span.to < from || to < span.from);
      return made ? { excuseEveryone: { program } } : undefined;
    },
    onSuccess: ({ excuseEveryone }) => updateSession(excuseEveryone.program),
  });
}

export function ExcuseEveryone() {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);

  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <CloudOff />
        {t("excuse.title")}…
      </button>
      {open && (
        <Dialog title={t("excuse.title")} onClose={() => setOpen(false)}>
          <Steps onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

/** Asks for the dates, then for a confirmation, and then shows the catching up. */
function Steps({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id: program, name, today } = useProgram();
  const [from, setFrom] = useState<Day | null>(plusDays(today, -1));
  const [to, setTo] = useState(from);
  const [note, setNote] = useState("");
  const [confirming, setConfirming] = useState(false);
  const excuse = useExcuse();

  if (confirming && from && to) {
    const words = { name, dates: format.range({ from, to }), count: daysIn({ from, to }) };
    if (excuse.isSuccess) {
      return (
        <Done message={t("excuse.done", words)} onClose={onClose}>
          <CatchingUp otherwise={<p className="muted">{t("excuse.caughtUp")}</p>} />
        </Done>
      );
    }
    return (
      <>
        <p>
          <b>{t("excuse.question", words)}</b> {t("excuse.warning")}
        </p>
        <ChangeNotice change={excuse} />
        <div className="row end">
          <Action autoFocus busy={excuse.isPending} onClick={() => setConfirming(false)}>
            {t("excuse.back")}
          </Action>
          <Action
            className="primary"
            busy={excuse.isPending}
            onClick={() => excuse.mutate({ input: { program, from, to, note: note || null } })}
          >
            {t("excuse.confirm")}
          </Action>
        </div>
      </>
    );
  }

  const [first, last] = [plusDays(today, -366), plusDays(today, 366)];
  const start = from && from >= first && from <= last ? from : first;
  return (
    <Form className="stack" onSubmit={() => setConfirming(true)}>
      <p className="muted">{t("excuse.definition")}</p>
      <div className="pair">
        <DateField label={t("range.from")} required min={first} max={last} value={from} onChange={setFrom} />
        <DateField
          label={t("range.to")}
          required
          min={start}
          max={earlier(last, plusDays(start, 365))}
          value={to}
          onChange={setTo}
        />
      </div>
      <TrimmedField label={t("program.note")} maxLength={200} value={note} onChange={setNote} />
      <div className="row end">
        <Action onClick={onClose}>{t("confirm.cancel")}</Action>
        <Action type="submit" className="primary">
          {t("excuse.next")}
        </Action>
      </div>
    </Form>
  );
}

/** The dates that are excused for everyone, if there are any. Those that have not ended can be withdrawn. */
export function ExcusedDates() {
  const { t } = useTranslation();
  const format = useFormat();
  const { editPrograms } = useAbilities();
  const { id: program, today } = useProgram();
  const spans = useApi(ExcusedQuery, { program }).data?.program.excused.toReversed() ?? [];
  const withdraw = useExcuse();
  if (spans.length === 0) return null;

  return (
    <Fold title={t("program.excused")} definition={t("excuse.definition")} gist={spans.map(format.range).join(" · ")}>
      <ul className="stack">
        {spans.map(({ from, to }) => (
          <li key={from} className="row apart">
            {format.range({ from, to })}
            {editPrograms && to >= today && (
              <Action
                className="small"
                busy={withdraw.isPending}
                onClick={() => withdraw.mutate({ input: { program, from: later(from, today), to, excused: false } })}
              >
                {t("excuse.withdraw")}
              </Action>
            )}
          </li>
        ))}
      </ul>
      <ChangeNotice change={withdraw} />
    </Fold>
  );
}
