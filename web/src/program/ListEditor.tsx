import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "@/components/IconButton";

type Props<Entry> = {
  entries: Entry[];
  onChange: (entries: Entry[]) => void;
  /** Names an entry by its place, from 1. */
  nameOf: (place: number) => string;
  add: { label: string; entry: NoInfer<Entry> };
  children: (entry: Entry, set: (change: Partial<Entry>) => void) => ReactNode;
};

export function ListEditor<Entry>({ entries, onChange, nameOf, add, children }: Props<Entry>) {
  const { t } = useTranslation();

  return (
    <div className="list-editor">
      {entries.map((entry, index) => {
        const name = nameOf(index + 1);
        return (
          <fieldset key={name} aria-label={name}>
            <span className="rank">{index + 1}</span>
            <div className="row">
              {children(entry, (change) => onChange(entries.with(index, { ...entry, ...change })))}
            </div>
            <IconButton
              icon={X}
              label={t("program.remove", { name })}
              onClick={() => onChange(entries.toSpliced(index, 1))}
            />
          </fieldset>
        );
      })}
      <button type="button" className="small" onClick={() => onChange([...entries, add.entry])}>
        <Plus />
        {add.label}
      </button>
    </div>
  );
}
