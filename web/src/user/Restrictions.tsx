import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { ChangeNotice, Outcome } from "@/components/states";
import { type Profile, useTarget, useUpdateUser } from "./profile";

/** Hiding locks too, or the user could simply show themselves again. Only `unlock` lifts a lock, which may be older. */
const steps = {
  hide: { hidden: true, locked: true },
  show: { hidden: false },
  lock: { locked: true },
  unlock: { locked: false },
  suspend: { suspended: true },
  reinstate: { suspended: false },
};

type Step = keyof typeof steps;

export function Restrictions({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const { target } = useTarget(user);
  const update = useUpdateUser(user);
  const [taken, setTaken] = useState<Step>();
  const offered: Step[] = [
    user.hidden ? "show" : "hide",
    user.locked ? "unlock" : "lock",
    user.suspended ? "reinstate" : "suspend",
  ];
  const after = update.data?.updateUser.user;

  function take(step: Step) {
    setTaken(step);
    update.mutate({ input: { ...target, ...steps[step] } });
  }

  return (
    <div className="row">
      {offered.map((step, place) => (
        <Action key={place} busy={update.isPending} onClick={() => take(step)}>
          {t(`support.${step}`)}
        </Action>
      ))}
      <ChangeNotice change={update} />
      {taken && after && (
        <Outcome
          message={t(`support.done.${taken === "show" && after.locked ? "showLocked" : taken}`, {
            userId: user.userId,
          })}
        />
      )}
    </div>
  );
}
