import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useOutage } from "@/api/outage";
import { useProgram } from "./session";

export function OutageBanner() {
  const { t } = useTranslation();
  const outage = useOutage();
  if (!outage) return null;

  return (
    <div role="alert" className="banner">
      <CloudOff />
      <p>
        <b>{t(`outage.${outage}`)}</b> {t("outage.advice")}
      </p>
    </div>
  );
}

/** How far the servers are with bringing users up to a change of the rules. */
export function CatchingUp({ otherwise }: { otherwise?: ReactNode }) {
  const { t } = useTranslation();
  const { catchUp } = useProgram();
  if (!catchUp) return otherwise;

  const text = t("app.catchingUp", catchUp);
  return (
    <div className="notice">
      <p>{text}</p>
      <progress aria-label={text} value={catchUp.done} max={catchUp.total} />
    </div>
  );
}
