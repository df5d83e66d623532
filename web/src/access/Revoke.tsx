import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { useSession } from "@/app/session";
import { Action } from "@/components/Action";
import { Dialog, Done } from "@/components/Dialog";
import { ChangeNotice } from "@/components/states";
import { type Holder, readHolder } from "./holders";

const RevokeMutation = graphql("mutation RevokeAccess($name: String!) { revokeAccess(name: $name) }");

export function Revoke({ holder, onClose }: { holder: Holder; onClose: () => void }) {
  const { t } = useTranslation();
  const { viewer } = useSession();
  const { name } = holder;
  const kind = holder.person ? "person" : "key";
  const revoke = useChange(RevokeMutation, {
    // Someone may have given the name to a new key since.
    recover: async () =>
      (await readHolder(name))?.createdAt === holder.createdAt ? undefined : { revokeAccess: true },
  });

  return (
    <Dialog title={t(`access.${kind}.revokeNamed`, { name })} onClose={onClose}>
      {revoke.data ? (
        <Done message={t(revoke.data.revokeAccess ? "access.revoked" : "access.wasGone", { name })} onClose={onClose} />
      ) : (
        <>
          <p>{t(`access.${kind}.warning`)}</p>
          {name === viewer.name && <p className="notice warm">{t("access.revokingSelf")}</p>}
          <ChangeNotice change={revoke} />
          <div className="row end">
            <button type="button" onClick={onClose}>
              {t(revoke.isPending ? "confirm.close" : "confirm.cancel")}
            </button>
            <Action className="danger" busy={revoke.isPending} onClick={() => revoke.mutate({ name })}>
              {t(`access.${kind}.revoke`)}
            </Action>
          </div>
        </>
      )}
    </Dialog>
  );
}
