import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useChange } from "@/api/hooks";
import { Action } from "@/components/Action";
import { Confirm } from "@/components/Confirm";
import { Panel } from "@/components/Panel";
import { ChangeFailure, Outcome } from "@/components/states";
import { Adjust } from "./Adjust";
import { Membership } from "./Membership";
import { type Profile, useTarget, useUpdateUser } from "./profile";

const EraseMutation = graphql(`
  mutation Erase($input: EraseUserInput!) { eraseUser(input: $input) { erased } }
`);

export function Support({ user, onErased }: { user: Profile; onErased: () => void }) {
  const { t } = useTranslation();
  const { target } = useTarget(user);
  const hide = useUpdateUser(user);
  const erase = useChange(EraseMutation, { onSuccess: onErased });

  // Without the lock, the user could simply show themselves again.
  const setHidden = (hidden: boolean) => hide.mutate({ input: { ...target, hidden, locked: hidden } });

  function outcome({ userId, hidden, locked }: Profile) {
    if (!hidden) return t("support.shown", { userId });
    return t(locked ? "support.hiddenAndLocked" : "support.hidden", { userId });
  }

  return (
    <Panel title={t("support.title")} definition={t("support.definition")}>
      <div className="actions">
        <Adjust user={user} />
        <Membership user={user} />
        <div className="row">
          <Action busy={hide.isPending} onClick={() => setHidden(!user.hidden)}>
            {t(user.hidden ? "support.show" : "support.hide")}
          </Action>
          {user.hidden && !user.locked && (
            <Action busy={hide.isPending} onClick={() => setHidden(true)}>
              {t("support.lock")}
            </Action>
          )}
          <Confirm
            action={t("support.erase")}
            warning={t("support.eraseWarning")}
            id={user.userId}
            change={erase}
            onConfirm={() => erase.mutate({ input: target })}
          />
          {hide.error && <ChangeFailure error={hide.error} />}
          {hide.data && <Outcome message={outcome(hide.data.updateUser.user)} />}
        </div>
      </div>
    </Panel>
  );
}
