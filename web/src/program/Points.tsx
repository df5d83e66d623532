import { useTranslation } from "react-i18next";
import { OptionalNumberField } from "@/components/NumberField";
import { NameList } from "./ListEditor";
import { Section } from "./Section";
import type { SectionProps } from "./settings";

export function Points({ settings, set }: SectionProps) {
  const { t } = useTranslation();

  return (
    <Section name="points" settings={settings}>
      <div className="row">
        <OptionalNumberField
          name="pointsExpireMonths"
          label={t("program.pointsExpireMonths")}
          hint={t("program.pointsExpireMonthsHint")}
          max={60}
          value={settings.pointsExpireMonths}
          onChange={(pointsExpireMonths) => set({ pointsExpireMonths })}
        />
      </div>
      <p className="definition">{t("program.categoriesHint")}</p>
      <NameList
        path="categories"
        limit={50}
        label={t("program.category")}
        addLabel={t("program.addCategory")}
        entries={settings.categories}
        onChange={(categories) => set({ categories })}
      />
    </Section>
  );
}
