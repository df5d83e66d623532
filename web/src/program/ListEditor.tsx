import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Action } from "@/components/Action";
import { TrimmedField } from "@/components/fields";

type Props<Entry> = {
  /** One entry under another, numbered tiles side by side, or bare fields side by side. */
  layout: "rows" | "tiles" | "inline";
  /** Where the list is in `ProgramInput`. */
  path: string;
  limit: number;
  /** How many of the first entries cannot be removed. */
  kept?: number;
  entries: Entry[];
  onChange: (entries: Entry[]) => void;
  /** Names an entry by its place, from 1. */
  nameOf: (place: number) => string;
  add?: { label: string; entry: NoInfer<Entry> };
  children: (entry: Entry, set: (change: Partial<Entry>) => void, path: string) => ReactNode;
};

export function ListEditor<Entry>(props: Props<Entry>) {
  const { layout, path, limit, kept = 0, entries, onChange, nameOf, add, children } = props;
  const { t } = useTranslation();

  return (
    <div className={`list-editor ${layout}`}>
      {entries.map((entry, index) => {
        const name = nameOf(index + 1);
        const remove = t("program.remove", { name });
        const set = (change: Partial<Entry>) => onChange(entries.with(index, { ...entry, ...change }));
        return (
          <fieldset key={name} aria-label={name}>
            {layout !== "inline" && <b>{name}</b>}
            <div className="row">{children(entry, set, `${path}[${index}]`)}</div>
            {index >= kept && (
              <Action
                className="quiet small"
                aria-label={remove}
                title={remove}
                onClick={() => onChange(entries.toSpliced(index, 1))}
              >
                <X />
              </Action>
            )}
          </fieldset>
        );
      })}
      {add && entries.length < limit && (
        <button type="button" className="small" onClick={() => onChange([...entries, add.entry])}>
          <Plus />
          {add.label}
        </button>
      )}
    </div>
  );
}

type NamesProps = Pick<Props<string>, "path" | "limit" | "kept" | "entries" | "onChange"> & {
  label: string;
  addLabel: string;
};

/** A list of short names, such as tags. */
export function NameList({ label, addLabel, entries, onChange, ...list }: NamesProps) {
  return (
    <ListEditor
      {...list}
      layout="inline"
      entries={entries.map((name) => ({ name }))}
      onChange={(rows) => onChange(rows.map(({ name }) => name))}
      nameOf={(place) => `${label} ${place}`}
      add={{ label: addLabel, entry: { name: "" } }}
    >
      {({ name }, set, path) => (
        <TrimmedField
          name={path}
          label={label}
          required
          maxLength={64}
          value={name}
          onChange={(name) => set({ name })}
        />
      )}
    </ListEditor>
  );
}
