import { Plus, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { firstDay } from "@/app/day";
import { useProgram } from "@/app/session";
import { Checkbox, SelectField, TextField } from "@/components/fields";
import { IconButton } from "@/components/IconButton";
import { type Condition, conditionKinds, type Group, groupKinds, isComplete, newCondition, type Rule } from "./rule";

type Editing<Value> = { onChange: (value: Value) => void; onRemove?: () => void };

export function GroupEditor({ group, onChange, onRemove }: { group: Group } & Editing<Group>) {
  const { t } = useTranslation();
  const { today } = useProgram();
  const { rules } = group;
  const setRules = (rules: Rule[]) => onChange({ ...group, rules });

  return (
    <fieldset className="rule-group unlabelled" aria-label={t("segments.group")}>
      <div className="row">
        <Checkbox label={t("segments.not")} checked={!!group.not} onChange={(not) => onChange({ ...group, not })} />
        <SelectField
          label={t("segments.combine")}
          options={groupKinds}
          nameOf={(kind) => t(`segments.kind.${kind}`)}
          value={group.kind}
          onChange={(kind) => onChange({ ...group, kind })}
        />
        {onRemove && <IconButton icon={X} label={t("segments.removeGroup")} onClick={onRemove} />}
      </div>
      <div className="rules">
        {rules.map((rule, index) => (
          <RuleEditor
            key={index}
            rule={rule}
            onChange={(rule) => setRules(rules.with(index, rule))}
            onRemove={rules.length > 1 ? () => setRules(rules.toSpliced(index, 1)) : undefined}
          />
        ))}
        <div className="row">
          <button type="button" className="small" onClick={() => setRules([...rules, newCondition(today)])}>
            <Plus />
            {t("segments.addCondition")}
          </button>
          <button
            type="button"
            className="small"
            onClick={() => setRules([...rules, { kind: "or", rules: [newCondition(today)] }])}
          >
            <Plus />
            {t("segments.addGroup")}
          </button>
        </div>
      </div>
    </fieldset>
  );
}

function RuleEditor({ rule, ...editing }: { rule: Rule } & Editing<Rule>) {
  return "rules" in rule ? (
    <GroupEditor group={rule} {...editing} />
  ) : (
    <ConditionEditor condition={rule} {...editing} />
  );
}

function ConditionEditor({ condition, onChange, onRemove }: { condition: Condition } & Editing<Condition>) {
  const { t } = useTranslation();
  const set = (change: Partial<Condition>) => onChange({ ...condition, ...change });
  const dates = { type: "date", min: firstDay, max: "2199-12-31", "aria-invalid": !isComplete(condition) };

  return (
    <fieldset className="row" aria-label={t("segments.condition")}>
      <Checkbox label={t("segments.not")} checked={!!condition.not} onChange={(not) => set({ not })} />
      <SelectField
        label={t("segments.behaviour")}
        options={conditionKinds}
        nameOf={(kind) => t(`segments.kind.${kind}`)}
        value={condition.kind}
        onChange={(kind) => set({ kind })}
      />
      <div className="row">
        <TextField label={t("range.from")} {...dates} value={condition.from} onChange={(from) => set({ from })} />
        <TextField label={t("range.to")} {...dates} value={condition.to} onChange={(to) => set({ to })} />
      </div>
      {onRemove && <IconButton icon={X} label={t("segments.removeCondition")} onClick={onRemove} />}
    </fieldset>
  );
}
