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

async function csvOf(rows: Row[]) {
  const { default: Papa } = await import("papaparse");
  // Without the byte-order mark, Excel reads Chinese names in a legacy encoding.
  return new Blob([Papa.BYTE_ORDER_MARK, Papa.unparse(rows, { escapeFormulae: formula })], { type: "text/csv" });
}

export function Download({ name, rows, disabled }: Csv & { disabled?: boolean }) {
  const { t } = useTranslation();
  const content = async () => csvOf(Array.isArray(rows) ? rows : await rows());
  return (
    <FileButton label={t("state.download")} file={`${name}.csv`} content={content} disabled={disabled}>
      CSV
    </FileButton>
  );
}

type FileProps = { label: string; file: string; content: () => Promise<Blob>; disabled?: boolean; children: string };

/** Saves a file, with the program's id in front of its name. */
export function FileButton({ label, file, content, disabled, children }: FileProps) {
  const program = useProgram();
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const href = URL.createObjectURL(await content());
      Object.assign(document.createElement("a"), { href, download: `${program.id}-${file}` }).click();
      URL.revokeObjectURL(href);
    },
  });

  return (
    <>
      {error && <Failure error={error} />}
      <button
        type="button"
        className="quiet small"
        aria-label={label}
        disabled={disabled || isPending}
        onClick={() => mutate()}
      >
        {isPending ? <LoaderCircle className="spin" /> : <DownloadIcon />}
        {children}
      </button>
    </>
  );
}
