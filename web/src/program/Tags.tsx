import { uniq } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { SelectField, TrimmedField } from "@/components/fields";
import { ListEditor } from "./ListEditor";
import { Section } from "./Section";
import type { SectionProps } from "./settings";

export function Tags({ settings, set }: SectionProps) {
  const { t } = useTranslation();

  return (
    <Section name="tags" settings={settings}>
      <ListEditor
        layout="inline"
        path="tags"
        limit={200}
        entries={settings.tags.map((name) => ({ name }))}
        onChange={(tags) => set({ tags: tags.map(({ name }) => name) })}
        nameOf={(place) => `${t("program.tag")} ${place}`}
        add={{ label: t("program.addTag"), entry: { name: "" } }}
      >
        {({ name }, set, path) => (
          <TrimmedField
            name={path}
            label={t("program.tag")}
            required
            maxLength={64}
            value={name}
            onChange={(name) => set({ name })}
          />
        )}
      </ListEditor>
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
