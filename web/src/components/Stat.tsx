import { Info } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";

type Props = { label: ReactNode; definition: string; value: ReactNode; note?: ReactNode };

/** One figure. Its definition shows on hover, focus or touch. */
export function Stat({ label, definition, value, note }: Props) {
  const { t } = useTranslation();
  const id = useId();
  return (
    <div className="stat">
      <div className="stat-label">
        {label}
        <button type="button" className="stat-info" aria-label={t("state.definition")} aria-describedby={id}>
          <Info />
        </button>
        <span id={id} role="tooltip">
          {definition}
        </span>
      </div>
      <strong className="stat-value" data-long={typeof value === "string" && value.length > 7}>
        {value}
      </strong>
      {note && <div className="stat-note">{note}</div>}
    </div>
  );
}
