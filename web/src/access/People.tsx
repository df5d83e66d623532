import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { useLoginUrl, useSession } from "@/app/session";
import { Action } from "@/components/Action";
import { Dialog, Done } from "@/components/Dialog";
import { Panel } from "@/components/Panel";
import { Empty, Problem } from "@/components/states";
import { GrantForm } from "./GrantForm";
import { HolderList } from "./HolderList";
import { type Holder, mayDoTheSame, named, readHolder } from "./holders";

const SaveMutation = graphql("mutation SavePerson($input: AccessInput!) { savePerson(input: $input) { name } }");

export function People({ people, onRevoke }: { people: Holder[]; onRevoke: (person: Holder) => void }) {
  const { t } = useTranslation();
  const login = useLoginUrl();
  const [editing, setEditing] = useState<{ person?: Holder }>();

  const actions = (person: Holder) => (
    <>
      <Action
        className="small"
        aria-label={t("access.person.editNamed", person)}
        onClick={() => setEditing({ person })}
      >
        {t("access.person.edit")}
      </Action>
      <Action
        className="small danger"
        aria-label={t("access.person.revokeNamed", person)}
        onClick={() => onRevoke(person)}
      >
        {t("access.person.revoke")}
      </Action>
    </>
  );

  return (
    <Panel
      title={t("access.person.title")}
      definition={t("access.person.definition")}
      controls={
        <Action className="quiet small" onClick={() => setEditing({})}>
          <Plus />
          {t("access.person.add")}
        </Action>
      }
    >
      {login === null && <p className="notice">{t("access.noProvider")}</p>}
      {people.length > 0 ? <HolderList holders={people} actions={actions} /> : <Empty>{t("access.person.none")}</Empty>}
      {editing && <PersonDialog person={editing.person} people={people} onClose={() => setEditing(undefined)} />}
    </Panel>
  );
}

function PersonDialog({ person, people, onClose }: { person?: Holder; people: Holder[]; onClose: () => void }) {
  const { t } = useTranslation();
  const { viewer } = useSession();
  const save = useChange(SaveMutation, {
    async recover({ input }) {
      const now = await readHolder(input.name);
      return now && mayDoTheSame(now, input) ? { savePerson: now } : undefined;
    },
  });
  const overtaken = person && !save.isPending && !mayDoTheSame(named(people, person.name), person);

  return (
    <Dialog title={person ? t("access.person.editNamed", person) : t("access.person.add")} onClose={onClose}>
      {save.data ? (
        <Done message={t("access.person.saved", save.data.savePerson)} onClose={onClose} />
      ) : (
        <GrantForm
          kind="person"
          saved={person}
          others={people}
          change={save}
          onSubmit={(input) => save.mutate({ input })}
          onCancel={onClose}
        >
          {person && person.name === viewer.name && <p className="notice warm">{t("access.editingSelf")}</p>}
          {overtaken && <Problem>{t("access.overtaken")}</Problem>}
        </GrantForm>
      )}
    </Dialog>
  );
}
