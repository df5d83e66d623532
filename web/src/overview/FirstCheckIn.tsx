import { CalendarCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { savedKey } from "@/api/key";
import { type Program, useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Copy } from "@/components/Copy";
import { serverUrl } from "@/server";

/** A program's id needs no quoting in a shell. The key is left to a variable, so it is never on screen. */
function curlLine({ id, dailyGoal }: Program) {
  const goal = dailyGoal ? `, amount: ${Math.min(dailyGoal, 1_000_000)}, idempotencyKey: "first"` : "";
  const query = `mutation { checkIn(input: {userId: "user-1", program: "${id}"${goal}}) { status } }`;
  return [
    `curl ${serverUrl("graphql")}`,
    "-H 'Content-Type: application/json'",
    ...(savedKey() ? ['-H "Authorization: Bearer $DAYMARK_KEY"'] : []),
    `-d '${JSON.stringify({ query })}'`,
  ].join(" \\\n  ");
}

export function FirstCheckIn() {
  const { t } = useTranslation();
  const program = useProgram();
  const view = useView();
  const line = curlLine(program);

  return (
    <section className="card first-check-in stack">
      <CalendarCheck />
      <h2>{t("firstCheckIn.title")}</h2>
      <p className="muted">
        {t("firstCheckIn.intro")} {savedKey() && t("firstCheckIn.key")}
      </p>
      <p className="muted">
        {t("firstCheckIn.fixesZone", { timeZone: program.timeZone })}{" "}
        <Link href={view.link("/program")}>{t("firstCheckIn.review")}</Link>
      </p>
      <pre>{line}</pre>
      <div className="row">
        <Copy text={line} label={t("firstCheckIn.copy")} className="primary" />
        <a className="button" href={serverUrl("playground")}>
          {t("firstCheckIn.playground")}
        </a>
      </div>
      <p className="definition">
        {t("firstCheckIn.history")} <code>daymark import FILE</code>
      </p>
    </section>
  );
}
