import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { Dialog } from "@/components/Dialog";

type Props = { losses: string[]; blocked: boolean; onConfirm: () => void; onCancel: () => void };

/** Asks before a save that deletes something. */
export function Losses({ losses, blocked, onConfirm, onCancel }: Props) {
  const { t } = useTranslation();

  return (
    <Dialog title={t("loss.title")} onClose={onCancel}>
      <ul className="bullets">
        {losses.map((loss) => (
          <li key={loss}>{loss}</li>
        ))}
      </ul>
      <div className="row end">
        <Action onClick={onCancel}>{t("confirm.cancel")}</Action>
        <Action className="danger" disabled={blocked} onClick={onConfirm}>
          {t("loss.confirm")}
        </Action>
      </div>
    </Dialog>
  );
}
