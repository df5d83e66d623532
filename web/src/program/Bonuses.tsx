import { uniq } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { weekdays } from "@/app/day";
import { Checklist } from "@/components/Checklist";
import { type Control, DateField, TextField, TrimmedField, useTyping } from "@/components/fields";
import { NumberField, wholeNumber } from "@/components/NumberField";
import { ListEditor } from "./ListEditor";
import { OptionalRewardFields } from "./RewardFields";
import { Section } from "./Section";
import type { SectionProps } from "./settings";
import { TagField } from "./Tags";

const newBonus = {
  key: "",
  from: null,
  to: null,
  weekdays: null,
  daysOfMonth: null,
  tag: null,
  percent: 100,
  reward: null,
};

export function Bonuses({ settings, set }: SectionProps) {
  const { t } = useTranslation();

  return (
    <Section name="bonuses" settings={settings}>
      <ListEditor
        layout="rows"
        path="bonuses"
        limit={100}
        entries={settings.bonuses}
        onChange={(bonuses) => set({ bonuses })}
        nameOf={(place) => t("program.bonus", { place })}
        add={{ label: t("program.addBonus"), entry: newBonus }}
      >
        {(bonus, set, path) => (
          <>
            <div className="row inputs">
              <TrimmedField
                name={`${path}.key`}
                label={t("program.key")}
                required
                maxLength={64}
                value={bonus.key}
                onChange={(key) => set({ key })}
              />
              {(["from", "to"] as const).map((end) => (
                <DateField
                  key={end}
                  name={`${path}.${end}`}
                  label={t(`range.${end}`)}
                  value={bonus[end]}
                  onChange={(day) => set({ [end]: day })}
                />
              ))}
              <DaysOfMonth
                name={`${path}.daysOfMonth`}
                label={t("program.daysOfMonth")}
                value={bonus.daysOfMonth}
                onChange={(daysOfMonth) => set({ daysOfMonth })}
              />
              <TagField path={path} tags={settings.tags} value={bonus.tag} onChange={(tag) => set({ tag })} />
            </div>
            <Checklist
              name={`${path}.weekdays`}
              label={t("program.weekdays")}
              options={weekdays}
              nameOf={(name) => t(`weekday.${name}`)}
              value={bonus.weekdays ?? []}
              onChange={(chosen) => set({ weekdays: chosen.length > 0 ? chosen : null })}
            />
            <NumberField
              name={`${path}.percent`}
              label={t("program.percent")}
              max={10_000}
              value={bonus.percent}
              onChange={(percent) => set({ percent })}
            />
            <OptionalRewardFields
              path={`${path}.reward`}
              reward={bonus.reward}
              onChange={(reward) => set({ reward })}
            />
          </>
        )}
      </ListEditor>
    </Section>
  );
}

function readDays(text: string) {
  const words = text.match(/[^\s,，、]+/g);
  return words && uniq(words.map(wholeNumber));
}

function DaysOfMonth({ value, onChange, ...field }: Control<number[] | null>) {
  const { t } = useTranslation();
  const [text, setText] = useTyping(value, (days) => days?.join(", ") ?? "", readDays);
  const valid = (value ?? []).every((day) => day >= 1 && day <= 31);

  return (
    <TextField
      {...field}
      placeholder="1, 15"
      problem={valid ? undefined : t("problem.daysOfMonth")}
      value={text}
      onChange={(text) => {
        setText(text);
        onChange(readDays(text));
      }}
    />
  );
}
