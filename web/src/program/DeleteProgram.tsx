import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { timeLimits } from "@/api/post";
import { lossesIn, request } from "@/api/request";
import { Confirm } from "@/components/Confirm";
import { Checkbox } from "@/components/fields";
import { Problem } from "@/components/states";
import { forgetDraft } from "./draft";

const DeleteMutation = graphql(`
  mutation DeleteProgram($id: ID!, $force: Boolean!) { deleteProgram(input: { id: $id, force: $force }) { deleted } }
`);

const ProgramsQuery = graphql("query ProgramIds { programs { id } }");

const DefaultQuery = graphql("query DefaultProgram { program { hasUsers changes { at } } }");

/** The default program is never gone, but comes back empty. */
async function isDeleted(id: string) {
  if (id !== "default") return (await request(ProgramsQuery, {})).programs.every((program) => program.id !== id);
  const { program } = await request(DefaultQuery, {});
  return !program.hasUsers && program.changes.length === 0;
}

export function DeleteProgram({ id }: { id: string }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const [force, setForce] = useState(false);
  const remove = useChange(DeleteMutation, {
    // A large program has many keys to remove.
    timeLimit: timeLimits.longest,
    recover: async () => ((await isDeleted(id)) ? { deleteProgram: { deleted: true } } : undefined),
    onSuccess() {
      forgetDraft(id);
      navigate("/");
    },
  });
  const refused = lossesIn(remove.error).length > 0;

  return (
    <Confirm
      action={t("program.delete")}
      warning={t(id === "default" ? "program.emptyWarning" : "program.deleteWarning")}
      id={id}
      change={remove}
      onConfirm={() => remove.mutate({ id, force: force && refused })}
    >
      {refused && (
        <>
          <Problem>{t("loss.EVENTS")}</Problem>
          <Checkbox label={t("loss.deleteAnyway")} checked={force} onChange={setForce} />
        </>
      )}
    </Confirm>
  );
}
