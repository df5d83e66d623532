import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { useFormat } from "@/i18n/format";

/** Whether a table is open, and for how long by the server's clock. */
export function Closing({ closesAt, final, now }: { closesAt: string; final: boolean; now: string }) {
  const { t } = useTranslation();
  const { timeZone } = useProgram();
  const when = { instant: useFormat().instant(closesAt, timeZone), timeZone };
  const left = Math.ceil((Date.parse(closesAt) - Date.parse(now)) / 60_000);
  const [days, hours, minutes] = [Math.floor(left / 1440), Math.floor(left / 60) % 24, left % 60];

  function state() {
    if (final) return t("contests.final");
    if (left <= 0) return t("contests.settling");
    if (days > 0) return t("contests.daysLeft", { days, hours });
    return hours > 0 ? t("contests.hoursLeft", { hours, minutes }) : t("contests.minutesLeft", { minutes });
  }
  const open = !final && left > 0;

  return (
    <p className="row">
      <span className={open ? "badge good" : "badge"}>{state()}</span>
      <span className="definition">{t(open ? "contests.closes" : "contests.closed", when)}</span>
    </p>
  );
}
