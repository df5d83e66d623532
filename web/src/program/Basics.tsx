// The browser's own list has some zones only by their old names, such as Asia/Calcutta.
import zones from "@vvo/tzdb/time-zones-names.json";
import { Lock } from "lucide-react";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import { weekdays } from "@/app/day";
import { Checklist } from "@/components/Checklist";
import { Checkbox, SelectField, TrimmedField } from "@/components/fields";
import { NumberField } from "@/components/NumberField";
import type { fixedSettings } from "./problems";
import { Section } from "./Section";
import { hourName, type Saved, type SectionProps, userActions } from "./settings";

const hours = [...Array(24).keys()];

type Props = SectionProps & { saved?: Saved };

/** Props for a setting that is either explained, or locked with the reason why. */
function useFixable({ settings, saved }: Props) {
  const { t } = useTranslation();
  return (name: "id" | (typeof fixedSettings)[number]) => {
    // An edit from before the first user came stays open, so that it can be taken back.
    const fixed = saved && (name === "id" || saved.hasUsers) && settings[name] === saved[name];
    const reason = (
      <>
        <Lock /> {t(`program.${name}Fixed`)}
      </>
    );
    return { name, label: t(`program.${name}`), disabled: fixed, hint: fixed ? reason : t(`program.${name}Hint`) };
  };
}

export function Basics(props: Props) {
  const { t } = useTranslation();
  const { settings, set } = props;
  const fixable = useFixable(props);
  const zoneList = useId();

  return (
    <Section name="basics" settings={settings} open>
      <div className="fields">
        <TrimmedField
          name="name"
          label={t("program.name")}
          required
          maxLength={100}
          value={settings.name}
          onChange={(name) => set({ name })}
        />
        <TrimmedField {...fixable("id")} required value={settings.id} onChange={(id) => set({ id })} />
        <TrimmedField
          {...fixable("timeZone")}
          required
          list={zoneList}
          value={settings.timeZone}
          onChange={(timeZone) => set({ timeZone })}
        />
        <SelectField
          {...fixable("dayStartHour")}
          options={hours}
          nameOf={hourName}
          value={settings.dayStartHour}
          onChange={(dayStartHour) => set({ dayStartHour })}
        />
        <SelectField
          {...fixable("weekStart")}
          options={weekdays}
          nameOf={(name) => t(`weekday.${name}`)}
          value={settings.weekStart}
          onChange={(weekStart) => set({ weekStart })}
        />
      </div>
      <datalist id={zoneList}>
        {["UTC", ...zones].map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </Section>
  );
}

export function Advanced(props: Props) {
  const { t } = useTranslation();
  const { settings, set } = props;
  const fixable = useFixable(props);

  return (
    <Section name="advanced" settings={settings}>
      <Checklist
        name="userMay"
        label={t("program.userMay")}
        hint={t("program.userMayHint")}
        options={userActions}
        nameOf={(action) => t(`userAction.${action}`)}
        value={settings.userMay}
        onChange={(userMay) => set({ userMay })}
      />
      <Checkbox
        label={t("program.membersOnlyChoice")}
        checked={settings.membersOnly}
        onChange={(membersOnly) => set({ membersOnly })}
      />
      <div className="fields">
        <NumberField
          name="historyLength"
          label={t("program.historyLength")}
          hint={t("program.historyLengthHint")}
          max={1000}
          value={settings.historyLength}
          onChange={(historyLength) => set({ historyLength })}
        />
        <NumberField
          {...fixable("partitions")}
          min={1}
          max={256}
          value={settings.partitions}
          onChange={(partitions) => set({ partitions })}
        />
      </div>
    </Section>
  );
}
