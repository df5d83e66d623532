import { isPlainObject } from "es-toolkit";
import { useTranslation } from "react-i18next";

/** The parts of a mutation's input that say nothing about what it did. */
const plumbing = ["program", "userId", "idempotencyKey"];

/** Puts the audit's entries into words. What has no word here goes by the schema's name. */
export function useAuditWords() {
  const { t } = useTranslation();
  const named = (group: string, name: string) => t(`staff.${group}.${name}`, { defaultValue: "{{name}}", name });

  function written(value: unknown): string {
    if (typeof value === "boolean") return t(value ? "program.yes" : "clash.no");
    if (value === null || value === undefined) return t("clash.empty");
    if (Array.isArray(value)) return value.map(written).join(t("program.comma"));
    if (!isPlainObject(value)) return String(value);
    if (!("after" in value)) return JSON.stringify(value);
    return [value.before, value.after].map((side) => written(side) || t("clash.empty")).join(" → ");
  }

  return {
    action: (name: string) => named("action", name),
    inputs: (detail: string) =>
      Object.entries(JSON.parse(detail || "{}"))
        .filter(([name, value]) => !plumbing.includes(name) && value !== 0 && written(value) !== "")
        .map(([name, value]) => ({
          name,
          term: named("input", name),
          value: name === "programs" && value === null ? t("access.everyProgram") : written(value),
        })),
  };
}
