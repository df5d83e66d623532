import { isPlainObject } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { useFormat } from "@/i18n/format";
import type { Clash, Step } from "./merge";
import { useLabel } from "./rules";

type Props = { clashes: Clash[]; onKeepMine: () => void; onTakeTheirs: () => void };

/** Both values of everything that another admin changed too. */
export function Clashes({ clashes, onKeepMine, onTakeTheirs }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const label = useLabel();

  function nameOf(step: Step) {
    if ("field" in step) return label.field(step.field);
    return typeof step.row === "number" ? t("clash.row", { place: step.row }) : step.row;
  }

  function written(value: unknown): string {
    if (value === undefined) return t("clash.removed");
    if (value === null || Number.isNaN(value)) return t("clash.empty");
    if (typeof value === "boolean") return t(value ? "program.yes" : "clash.no");
    if (typeof value === "number") return format.number(value);
    if (Array.isArray(value)) return value.map(written).join(t("program.comma"));
    if (!isPlainObject(value)) return label.choice(String(value));
    return Object.entries(value)
      .filter(([, part]) => (Array.isArray(part) ? part.length > 0 : part))
      .map(([name, part]) => t("program.rule", { term: label.field(name), value: written(part) }))
      .join(" · ");
  }

  return (
    <div role="alert" className="notice bad clashes">
      <p>{t("clash.intro")}</p>
      <table>
        <thead>
          <tr>
            <th>{t("clash.setting")}</th>
            <th>{t("clash.mine")}</th>
            <th>{t("clash.theirs")}</th>
          </tr>
        </thead>
        <tbody>
          {clashes.map(({ path, mine, theirs }, index) => (
            <tr key={index}>
              <td>{path.map(nameOf).join(" · ")}</td>
              <td>{written(mine)}</td>
              <td>{written(theirs)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Action onClick={onKeepMine}>{t("program.keepMine")}</Action>
      <Action onClick={onTakeTheirs}>{t("program.takeTheirs")}</Action>
    </div>
  );
}
