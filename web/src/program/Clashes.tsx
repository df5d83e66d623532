import { isEqual, isPlainObject } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { Scroller } from "@/components/Scroller";
import { useFormat } from "@/i18n/format";
import type { Clash, Step } from "./merge";
import { useLabel } from "./rules";

type Props = { clashes: Clash[]; onKeepMine: () => void; onTakeTheirs: () => void };

/** Both values of everything that another admin changed too. */
export function Clashes({ clashes, onKeepMine, onTakeTheirs }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const label = useLabel();

  const fieldName = (name: string, inMakeUp = false) => label.field(name === "price" && !inMakeUp ? "giftPrice" : name);

  function nameOf(step: Step, _: number, [setting]: Step[]) {
    if ("field" in step) return fieldName(step.field, isEqual(setting, { field: "makeUp" }));
    return typeof step.row === "number" ? t("clash.row", { place: step.row }) : step.row;
  }

  /** Of a row that was there before, only what was changed is written. */
  function written(value: unknown, base?: unknown): string {
    if (value === undefined) return t("clash.removed");
    if (value === null || Number.isNaN(value)) return t("clash.empty");
    if (typeof value === "boolean") return t(value ? "program.yes" : "clash.no");
    if (typeof value === "number") return format.number(value);
    if (Array.isArray(value)) return value.map((row) => written(row)).join(t("program.comma"));
    if (!isPlainObject(value)) return label.choice(String(value));
    const old = isPlainObject(base) ? base : undefined;
    return Object.entries(value)
      .filter(([name, part]) => (old ? !isEqual(old[name], part) : part && written(part)))
      .map(([name, part]) => t("program.rule", { term: fieldName(name), value: written(part, old?.[name]) }))
      .join(" · ");
  }

  return (
    <div role="alert" className="notice bad clashes">
      <p>{t("clash.intro")}</p>
      <Scroller label={t("clash.intro")}>
        <table>
          <thead>
            <tr>
              <th>{t("clash.setting")}</th>
              <th>{t("clash.mine")}</th>
              <th>{t("clash.theirs")}</th>
            </tr>
          </thead>
          <tbody>
            {clashes.map(({ path, base, mine, theirs }, index) => (
              <tr key={index}>
                <td>{path.map(nameOf).join(" · ")}</td>
                <td>{written(mine, base)}</td>
                <td>{written(theirs, base)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Action onClick={onKeepMine}>{t("program.keepMine")}</Action>
      <Action onClick={onTakeTheirs}>{t("program.takeTheirs")}</Action>
    </div>
  );
}
