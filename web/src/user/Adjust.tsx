import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { Action } from "@/components/Action";
import { Form } from "@/components/Form";
import { SelectField, TrimmedField } from "@/components/fields";
import { OptionalNumberField } from "@/components/NumberField";
import { ChangeNotice, Failure, Outcome } from "@/components/states";
import { type Amounts, useAdjustment } from "./adjustment";
import type { Profile } from "./profile";

const limits = [
  { name: "points", max: 1_000_000_000 },
  { name: "freezes", max: 365 },
  { name: "makeUpCards", max: 1000 },
] as const;

type Typed = Record<keyof Amounts, number | null> & Record<"category" | "reference" | "note", string>;

const blank: Typed = { points: null, freezes: null, makeUpCards: null, category: "", reference: "", note: "" };

export function Adjust({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const { categories } = useProgram();
  const [typed, setTyped] = useState(blank);
  const { change, outcome, send, unsent, busy } = useAdjustment(user, () => setTyped(blank));
  const amounts = { points: typed.points ?? 0, freezes: typed.freezes ?? 0, makeUpCards: typed.makeUpCards ?? 0 };
  const category = categories.includes(typed.category) ? typed.category : "";

  const field = <Name extends keyof Typed>(name: Name) => ({
    label: t(`support.${name as keyof Typed}`),
    value: typed[name],
    onChange: (value: Typed[Name]) => setTyped({ ...typed, [name]: value }),
  });

  return (
    <Form
      className="row"
      onSubmit={() =>
        send({
          ...amounts,
          category: category || undefined,
          reference: typed.reference || undefined,
          note: typed.note || undefined,
        })
      }
    >
      <div className="row inputs amounts">
        {limits.map(({ name, max }) => (
          <OptionalNumberField key={name} {...field(name)} min={-max} max={max} readOnly={busy} />
        ))}
      </div>
      <div className="row inputs">
        {categories.length > 0 && (
          <SelectField
            {...field("category")}
            options={["", ...categories]}
            nameOf={(name) => name || t("preview.noTag")}
            value={category}
            disabled={busy}
          />
        )}
        <TrimmedField {...field("reference")} hint={t("support.referenceHint")} maxLength={128} readOnly={busy} />
      </div>
      <div className="row inputs">
        <TrimmedField {...field("note")} hint={t("support.noteHint")} maxLength={200} readOnly={busy} />
        <Action type="submit" busy={busy || Object.values(amounts).every((amount) => amount === 0)}>
          {t("support.adjust")}
        </Action>
      </div>
      {unsent && <Failure error={unsent} />}
      <ChangeNotice change={change} />
      {outcome && <Outcome {...outcome} />}
    </Form>
  );
}
