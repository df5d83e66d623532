import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { dayAt } from "@/app/clock";
import { useSession } from "@/app/session";
import { useFormat } from "@/i18n/format";
import { type Holder, useReach } from "./holders";

export function HolderList({ holders, actions }: { holders: Holder[]; actions: (holder: Holder) => ReactNode }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { viewer, program } = useSession();
  const reach = useReach();

  return (
    <ul className="holders">
      {holders.map((holder) => (
        <li key={holder.name}>
          <div>
            <b>
              <bdi>{holder.name}</bdi>
            </b>{" "}
            {holder.name === viewer.name && <span className="badge good">{t("access.you")}</span>}
            <p className="definition">
              {[
                t(`access.role.${holder.role}`),
                reach(holder.programs),
                t("access.since", { day: format.day(dayAt(Date.parse(holder.createdAt), program)) }),
              ].join(" · ")}
            </p>
          </div>
          <div className="row">{actions(holder)}</div>
        </li>
      ))}
    </ul>
  );
}
