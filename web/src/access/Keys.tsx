import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { Action } from "@/components/Action";
import { Copy } from "@/components/Copy";
import { Dialog } from "@/components/Dialog";
import { TextField } from "@/components/fields";
import { Panel } from "@/components/Panel";
import { ChangeNotice, Empty, Problem } from "@/components/states";
import { GrantForm } from "./GrantForm";
import { HolderList } from "./HolderList";
import { type Holder, mayDoTheSame, readHolder } from "./holders";

const CreateMutation = graphql(`
  mutation CreateKey($input: AccessInput!) {
    createKey(input: $input) { key access { name person role programs createdAt } }
  }
`);

export function Keys({ keys, onRevoke }: { keys: Holder[]; onRevoke: (key: Holder) => void }) {
  const { t } = useTranslation();
  const [filling, setFilling] = useState(false);
  // The change outlives its form, so a key that comes after the form was closed is still shown.
  const create = useChange(CreateMutation, {
    async recover({ input }) {
      const access = await readHolder(input.name);
      return access && mayDoTheSame(access, input) ? { createKey: { key: "", access } } : undefined;
    },
    onSuccess: () => setFilling(false),
  });

  function start() {
    create.reset();
    setFilling(true);
  }
  const actions = (key: Holder) => (
    <Action className="small danger" aria-label={t("access.key.revokeNamed", key)} onClick={() => onRevoke(key)}>
      {t("access.key.revoke")}
    </Action>
  );

  return (
    <Panel
      title={t("access.key.title")}
      definition={t("access.key.definition")}
      controls={
        <Action className="quiet small" busy={create.isPending} onClick={start}>
          <Plus />
          {t("access.key.add")}
        </Action>
      }
    >
      {!filling && <ChangeNotice change={create} />}
      {keys.length > 0 ? <HolderList holders={keys} actions={actions} /> : <Empty>{t("access.key.none")}</Empty>}
      {filling && (
        <Dialog title={t("access.key.add")} onClose={() => setFilling(false)}>
          <GrantForm
            kind="key"
            others={keys}
            change={create}
            onSubmit={(input) => create.mutate({ input })}
            onCancel={() => setFilling(false)}
          />
        </Dialog>
      )}
      {create.data && <NewKey made={create.data.createKey} onClose={create.reset} onRevoke={onRevoke} />}
    </Panel>
  );
}

/** `key` is "" if the reply that held it was lost. */
type NewKeyProps = { made: { key: string; access: Holder }; onClose: () => void; onRevoke: (key: Holder) => void };

function NewKey({ made: { key, access }, onClose, onRevoke }: NewKeyProps) {
  const { t } = useTranslation();

  function revoke() {
    onClose();
    onRevoke(access);
  }

  return (
    <Dialog title={t("access.key.made", access)} onClose={onClose}>
      {key ? (
        <TextField
          label={t("signIn.key")}
          hint={t("access.key.shownOnce")}
          className="secret"
          readOnly
          value={key}
          onChange={() => {}}
          onFocus={({ target }) => target.select()}
        />
      ) : (
        <Problem>{t("access.key.lost")}</Problem>
      )}
      <div className="row end">
        {key ? (
          <Copy text={key} label={t("access.key.copy")} />
        ) : (
          <Action className="danger" onClick={revoke}>
            {t("access.key.revoke")}…
          </Action>
        )}
        <Action onClick={onClose}>{t("confirm.close")}</Action>
      </div>
    </Dialog>
  );
}
