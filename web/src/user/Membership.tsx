import { difference, union } from "es-toolkit";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { Action } from "@/components/Action";
import { Checklist } from "@/components/Checklist";
import { Form } from "@/components/Form";
import { TrimmedField } from "@/components/fields";
import { ChangeNotice, Outcome } from "@/components/states";
import { type Profile, useTarget, useUpdateUser } from "./profile";

type Edits = { addTags?: string[]; removeTags?: string[]; group?: string | null };

/** A user's tags and group. Only what was edited is sent, so what the app or another admin sets meanwhile stands. */
export function Membership({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const program = useProgram();
  const { target } = useTarget(user);
  const update = useUpdateUser(user);
  const [edits, setEdits] = useState<Edits>({});
  const { addTags = [], removeTags = [], group = user.group } = edits;
  const edited = Object.keys(edits).length > 0;

  function save() {
    const onSuccess = () => setEdits((latest) => (latest === edits ? {} : latest));
    update.mutate({ input: { ...target, ...edits } }, { onSuccess });
  }

  return (
    <Form className="row" onSubmit={save}>
      {program.tags.length > 0 && (
        <Checklist
          label={t("program.tags")}
          options={program.tags}
          nameOf={String}
          value={difference(union(user.tags, addTags), removeTags)}
          onChange={(tags) =>
            setEdits({ ...edits, addTags: difference(tags, user.tags), removeTags: difference(user.tags, tags) })
          }
        />
      )}
      <div className="row inputs">
        <TrimmedField
          label={t("user.group")}
          maxLength={64}
          value={group ?? ""}
          onChange={(group) => setEdits({ ...edits, group: group || null })}
        />
        <Action type="submit" busy={!edited || update.isPending}>
          {t("support.saveMembership")}
        </Action>
      </div>
      <ChangeNotice change={update} />
      {update.isSuccess && !edited && <Outcome message={t("support.membershipSaved")} />}
    </Form>
  );
}
