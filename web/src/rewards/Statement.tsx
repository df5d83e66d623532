import { useTranslation } from "react-i18next";
import { graphql, type ResultOf } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import type { Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { csvName } from "@/components/csv";
import { sum } from "@/components/figures";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";

const LedgerQuery = graphql(`
  query Ledger($program: ID!, $from: Date!, $to: Date!) {
    analytics(program: $program) {
      ledger(from: $from, to: $to) { opening closing lines { kind category credited debited } }
    }
  }
`);

type Ledger = ResultOf<typeof LedgerQuery>["analytics"]["ledger"];

/** The balances have a column of their own, so that a spreadsheet can add up the other two. */
function rowsOf({ opening, closing, lines }: Ledger, range: Range) {
  const balance = (kind: string, balance: number) => ({ kind, category: null, credited: null, debited: null, balance });
  const rows = [
    balance("OPENING", opening),
    ...lines.map((line) => ({ ...line, balance: null })),
    balance("CLOSING", closing),
  ];
  return rows.map((row) => ({ ...range, ...row }));
}

export function Statement({ range }: { range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const query = useApi(LedgerQuery, { program: useProgram().id, ...range });

  const balance = (label: string, points: number) => (
    <tr className="balance">
      <td colSpan={3}>
        {label} <b>{format.number(points)}</b>
      </td>
    </tr>
  );

  return (
    <DataPanel
      title={t("ledger.title")}
      definition={t("ledger.definition")}
      query={query}
      csv={({ analytics }) => ({ name: csvName("statement", range), rows: rowsOf(analytics.ledger, range) })}
    >
      {({ analytics: { ledger } }) => (
        <table className="statement">
          <thead>
            <tr>
              <th>{t("ledger.line")}</th>
              <th className="number">{t("ledger.credited")}</th>
              <th className="number">{t("ledger.debited")}</th>
            </tr>
          </thead>
          <tbody>
            {balance(t("ledger.opening", { day: format.day(range.from) }), ledger.opening)}
            {ledger.lines.map(({ kind, category, credited, debited }) => (
              <tr key={`${kind} ${category}`}>
                <td>
                  {t(`ledger.kind.${kind}`)} {category !== null && <bdi className="muted">{category}</bdi>}
                </td>
                <td className="number">{format.number(credited)}</td>
                <td className="number">{format.number(debited)}</td>
              </tr>
            ))}
            <tr className="muted">
              <td>{t("ledger.total")}</td>
              <td className="number">{format.number(sum(ledger.lines.map(({ credited }) => credited)))}</td>
              <td className="number">{format.number(sum(ledger.lines.map(({ debited }) => debited)))}</td>
            </tr>
            {balance(t("ledger.closing", { day: format.day(range.to) }), ledger.closing)}
          </tbody>
        </table>
      )}
    </DataPanel>
  );
}
