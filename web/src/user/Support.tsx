import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { Confirm } from "@/components/Confirm";
import { Panel } from "@/components/Panel";
import { Adjust } from "./Adjust";
import { Membership } from "./Membership";
import { type Profile, useTarget } from "./profile";
import { Restrictions } from "./Restrictions";

const EraseMutation = graphql(`
  mutation Erase($input: EraseUserInput!) { eraseUser(input: $input) { erased } }
`);

export function Support({ user, onErased }: { user: Profile; onErased: () => void }) {
  const { t } = useTranslation();
  const { target, read } = useTarget(user);
  const erase = useChange(EraseMutation, {
    recover: async () => ((await read()).user.hasRecord ? undefined : { eraseUser: { erased: true } }),
    onSuccess: onErased,
  });

  return (
    <Panel title={t("support.title")} definition={t("support.definition")}>
      <div className="actions">
        <Adjust user={user} />
        <Membership user={user} />
        <Restrictions user={user} />
        <div className="row">
          <Confirm
            action={t("support.erase")}
            warning={t("support.eraseWarning")}
            id={user.userId}
            change={erase}
            onConfirm={() => erase.mutate({ input: target })}
          />
        </div>
      </div>
    </Panel>
  );
}
