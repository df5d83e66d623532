import { useMutation } from "@tanstack/react-query";
import { DownloadIcon, LoaderCircle } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { Failure } from "./states";

type Row = Record<string, string | number | boolean | null>;

/** A function stands for rows that are fetched only when someone asks for them. */
export type Csv = { name: string; rows: Row[] | (() => Promise<Row[]>) };

/** Text that a spreadsheet would run. It gets an apostrophe in front. */
const formula = /^\s*[=+\-@]/;

async function save(file: string, rows: Row[]) {
  const { default: Papa } = await import("papaparse");
  // Without the byte-order mark, Excel reads Chinese names in a legacy encoding.
  const blob = new Blob([Papa.BYTE_ORDER_MARK, Papa.unparse(rows, { escapeFormulae: formula })], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: file });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function Download({ name, rows, disabled }: Csv & { disabled?: boolean }) {
  const { t } = useTranslation();
  const program = useProgram();
  const { mutate, isPending, error } = useMutation({
    mutationFn: async () => save(`${program.id}-${name}.csv`, Array.isArray(rows) ? rows : await rows()),
  });

  return (
    <>
      {error && <Failure error={error} />}
      <button
        type="button"
        className="quiet small"
        aria-label={t("state.download")}
        disabled={disabled || isPending}
        onClick={() => mutate()}
      >
        {isPending ? <LoaderCircle className="spin" /> : <DownloadIcon />}
        CSV
      </button>
    </>
  );
}
