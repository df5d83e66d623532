import { uniq } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { SelectField } from "@/components/fields";
import { NameList } from "./ListEditor";
import { Section } from "./Section";
import type { SectionProps } from "./settings";

export function Tags({ settings, set }: SectionProps) {
  const { t } = useTranslation();

  return (
    <Section name="tags" settings={settings}>
      <NameList
        path="tags"
        limit={200}
        label={t("program.tag")}
        addLabel={t("program.addTag")}
        entries={settings.tags}
        onChange={(tags) => set({ tags })}
      />
    </Section>
  );
}

type Props = { path: string; tags: string[]; value: string | null; onChange: (tag: string | null) => void };

/** Limits a reward to the users who carry a tag. */
export function TagField({ path, tags, value, onChange }: Props) {
  const { t } = useTranslation();
  const options = uniq(["", ...tags, value ?? ""]);

  return (
    <SelectField
      name={`${path}.tag`}
      label={t("program.onlyFor")}
      hint={options.length === 1 && t("program.noTagsHint")}
      options={options}
      nameOf={(tag) => tag || t("program.everyone")}
      value={value ?? ""}
      onChange={(tag) => onChange(tag || null)}
    />
  );
}
