import { useTranslation } from "react-i18next";
import { TrimmedField } from "@/components/fields";

type Named = { key: string; name: string };

type Props = { path: string; row: Named; set: (change: Partial<Named>) => void };

/** What an app calls a gift or a contest, and what users see. The name follows the key until it is given one of its own. */
export function KeyAndName({ path, row, set }: Props) {
  const { t } = useTranslation();

  return (
    <>
      <TrimmedField
        name={`${path}.key`}
        label={t("program.key")}
        required
        maxLength={64}
        value={row.key}
        onChange={(key) => set({ key, name: row.name === row.key ? key : row.name })}
      />
      <TrimmedField
        name={`${path}.name`}
        label={t("program.shownAs")}
        required
        maxLength={100}
        value={row.name}
        onChange={(name) => set({ name })}
      />
    </>
  );
}
