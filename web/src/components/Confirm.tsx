import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Progress } from "@/api/change";
import { Action } from "./Action";
import { Dialog } from "./Dialog";
import { Form } from "./Form";
import { TextField } from "./fields";
import { ChangeNotice } from "./states";

type Props = {
  action: string;
  warning: string;
  /** What must be typed before the action can go ahead. */
  id: string;
  change: Progress;
  onConfirm: () => void;
  /** Stands in the place of the notice, to answer a refusal. */
  children?: ReactNode;
};

/** A button for something that cannot be undone. */
export function Confirm({ action, warning, id, change, onConfirm, children }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const close = () => setTyped(undefined);

  return (
    <>
      <button type="button" className="danger" onClick={() => setTyped("")}>
        {action}…
      </button>
      {typed !== undefined && (
        <Dialog title={action} onClose={close}>
          <Form className="stack" onSubmit={onConfirm}>
            <p>{warning}</p>
            <TextField label={t("confirm.type", { id })} autoComplete="off" value={typed} onChange={setTyped} />
            {children || <ChangeNotice change={change} />}
            <div className="row end">
              <button type="button" onClick={close}>
                {t("confirm.cancel")}
              </button>
              <Action type="submit" className="danger" disabled={typed.trim() !== id.trim()} busy={change.isPending}>
                {action}
              </Action>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
