import { union } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Progress } from "@/api/change";
import { useSession } from "@/app/session";
import { Action } from "@/components/Action";
import { Checklist } from "@/components/Checklist";
import { Form } from "@/components/Form";
import { Checkbox, ProblemsContext, SelectField, TrimmedField } from "@/components/fields";
import { ChangeNotice } from "@/components/states";
import { type Grant, type Holder, named, useProgramName } from "./holders";

/** A person signs in to the dashboard, which a device's role cannot use. */
const roles = {
  person: ["ANALYST", "SERVER", "ADMIN"],
  key: ["ANALYST", "SERVER", "ADMIN", "SCANNER", "DISPLAY"],
} as const;

type Props = {
  kind: "person" | "key";
  /** Left out for a new one. */
  saved?: Grant;
  /** Those whose names a new one cannot take. */
  others: Holder[];
  change: Progress;
  onSubmit: (grant: Grant) => void;
  onCancel: () => void;
  children?: ReactNode;
};

export function GrantForm({ kind, saved, others, change, onSubmit, onCancel, children }: Props) {
  const { t } = useTranslation();
  const session = useSession();
  const nameOf = useProgramName();
  // A new one starts with little: it can read the program on screen.
  const [name, setName] = useState(saved?.name ?? "");
  const [role, setRole] = useState(saved?.role ?? "ANALYST");
  const [everywhere, setEverywhere] = useState(saved?.programs === null);
  const [chosen, setChosen] = useState(saved?.programs ?? [session.program.id]);
  const existing = session.programs.map(({ id }) => id);

  function nameProblem() {
    if (saved || change.isPending) return undefined;
    if (named(others, name)) return t(`access.${kind}.taken`);
    return name.includes("@") === (kind === "person") ? undefined : t(`access.${kind}.badName`);
  }

  return (
    <Form className="stack" onSubmit={() => onSubmit({ name, role, programs: everywhere ? null : chosen })}>
      <TrimmedField
        label={t(`access.${kind}.name`)}
        hint={t(`access.${kind}.nameHint`)}
        required
        disabled={Boolean(saved)}
        maxLength={kind === "key" ? 64 : 254}
        problem={nameProblem()}
        value={name}
        onChange={setName}
      />
      <SelectField
        label={t("access.roleLabel")}
        hint={t(`access.can.${role}`)}
        options={union<Grant["role"]>(roles[kind], [role])}
        nameOf={(role) => t(`access.role.${role}`)}
        value={role}
        onChange={setRole}
      />
      <Checkbox label={t("access.alsoLater")} checked={everywhere} onChange={setEverywhere} />
      {!everywhere && (
        <ProblemsContext value={chosen.length === 0 ? { programs: t("access.chooseProgram") } : {}}>
          <Checklist
            name="programs"
            label={t("access.programs")}
            options={union(existing, saved?.programs ?? [])}
            nameOf={nameOf}
            value={chosen}
            onChange={setChosen}
          />
        </ProblemsContext>
      )}
      {children}
      <ChangeNotice change={change} />
      <div className="row end">
        <button type="button" onClick={onCancel}>
          {t(change.isPending ? "confirm.close" : "confirm.cancel")}
        </button>
        <Action type="submit" className="primary" busy={change.isPending}>
          {t(`access.${kind}.save`)}
        </Action>
      </div>
    </Form>
  );
}
