import { isEqual } from "es-toolkit";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { TrimmedField } from "@/components/fields";
import { NumberField, OptionalNumberField } from "@/components/NumberField";
import type { Reward } from "@/components/reward";
import { ListEditor } from "./ListEditor";
import { pointsReward } from "./settings";

const extras = ["pointsUpTo", "freezes", "makeUpCards"] as const;
const mostItems = 20;

type Props = { path: string; reward: Reward; onChange: (reward: Reward) => void };

/** Most rewards are points alone, so the other parts show only once they are set or asked for. */
export function RewardFields({ path, reward, onChange }: Props) {
  const { t } = useTranslation();
  const [asked, setAsked] = useState<string[]>([]);
  const shown = extras.filter((name) => asked.includes(name) || (reward[name] ?? 0) !== 0);
  const offered = [
    ...extras.filter((name) => !shown.includes(name)),
    ...(reward.items.length < mostItems ? ["item" as const] : []),
  ];

  const field = <Name extends "points" | (typeof extras)[number]>(name: Name) => ({
    name: `${path}.${name}`,
    label: t(`program.${name as "points" | (typeof extras)[number]}`),
    value: reward[name],
    onChange(value: Reward[Name]) {
      // The field stays while its number is being typed over.
      if (!asked.includes(name)) setAsked([...asked, name]);
      onChange({ ...reward, [name]: value });
    },
  });

  function add(part: string) {
    if (part === "item") onChange({ ...reward, items: [...reward.items, { name: "", quantity: 1 }] });
    else setAsked([...asked, part]);
  }

  return (
    <>
      <NumberField {...field("points")} />
      {shown.includes("pointsUpTo") && <OptionalNumberField {...field("pointsUpTo")} />}
      {shown.includes("freezes") && <NumberField {...field("freezes")} max={365} />}
      {shown.includes("makeUpCards") && <NumberField {...field("makeUpCards")} max={1000} />}
      <ListEditor
        layout="inline"
        path={`${path}.items`}
        limit={mostItems}
        entries={reward.items}
        onChange={(items) => onChange({ ...reward, items })}
        nameOf={(place) => `${t("program.item")} ${place}`}
      >
        {({ name, quantity }, set, path) => (
          <>
            <TrimmedField
              name={`${path}.name`}
              label={t("program.item")}
              required
              maxLength={64}
              value={name}
              onChange={(name) => set({ name })}
            />
            <NumberField
              name={`${path}.quantity`}
              label={t("program.quantity")}
              min={1}
              value={quantity}
              onChange={(quantity) => set({ quantity })}
            />
          </>
        )}
      </ListEditor>
      <select
        className="add-part"
        aria-label={t("program.addPart")}
        title={t("program.addPart")}
        value=""
        onChange={(event) => add(event.target.value)}
      >
        <option value="" hidden>
          +
        </option>
        {offered.map((part) => (
          <option key={part} value={part}>
            {t(`program.${part}`)}
          </option>
        ))}
      </select>
    </>
  );
}

const nothing = pointsReward(0);

type OptionalProps = { path: string; reward: Reward | null; onChange: (reward: Reward | null) => void };

/** A reward that is null while it holds nothing. */
export function OptionalRewardFields({ path, reward, onChange }: OptionalProps) {
  return (
    <RewardFields
      path={path}
      reward={reward ?? nothing}
      onChange={(reward) => onChange(isEqual(reward, nothing) ? null : reward)}
    />
  );
}
