import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Form } from "./Form";
import { TextField } from "./fields";
import { Failure } from "./states";

type Props = {
  action: string;
  warning: string;
  /** What must be typed before the action can go ahead. */
  id: string;
  change: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
};

/** A button for something that cannot be undone. */
export function Confirm({ action, warning, id, change, onConfirm }: Props) {
  const { t } = useTranslation();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [typed, setTyped] = useState("");

  return (
    <>
      <button type="button" className="danger" onClick={() => dialog.current?.showModal()}>
        {action}…
      </button>
      <dialog ref={dialog} className="card" aria-labelledby={titleId} onClose={() => setTyped("")}>
        <Form className="stack" onSubmit={onConfirm}>
          <h2 id={titleId}>{action}</h2>
          <p>{warning}</p>
          <TextField label={t("confirm.type", { id })} autoComplete="off" value={typed} onChange={setTyped} />
          {change.error && <Failure error={change.error} />}
          <div className="row end">
            <button type="button" onClick={() => dialog.current?.close()}>
              {t("confirm.cancel")}
            </button>
            <button type="submit" className="danger" disabled={typed !== id || change.isPending}>
              {action}
            </button>
          </div>
        </Form>
      </dialog>
    </>
  );
}
