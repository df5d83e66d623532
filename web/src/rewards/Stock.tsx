import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { csvName } from "@/components/csv";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";

const StockQuery = graphql(`
  query Stock($program: ID!) {
    program(id: $program) { gifts { key name stock left prizes { key stock left } } }
  }
`);

/** A program that limits nothing has no such panel. */
export function Stock() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const query = useApi(StockQuery, { program: id });
  const rows = (query.data?.program.gifts ?? []).flatMap(({ key: gift, name, prizes, ...own }) =>
    [{ key: null, ...own }, ...prizes].flatMap(({ key: prize, stock, left }) =>
      stock === null || left === null ? [] : { gift, name, prize, stock, left },
    ),
  );
  if (rows.length === 0 && !query.error) return null;

  return (
    <DataPanel
      title={t("stock.title")}
      definition={t("stock.definition")}
      query={query}
      csv={() => ({ name: csvName("stock", today), rows })}
    >
      {() => (
        <table className="stock">
          <thead>
            <tr>
              <th>{t("stock.gift")}</th>
              <th className="number">{t("stock.left")}</th>
              <th className="number">{t("stock.stock")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ gift, name, prize, stock, left }) => (
              <tr key={JSON.stringify([gift, prize])}>
                <td>
                  <bdi>{name}</bdi> {prize !== null && <bdi className="muted">{prize}</bdi>}
                </td>
                <td className="number">
                  {left > 0 ? format.number(left) : <span className="badge warm">{t("stock.soldOut")}</span>}
                </td>
                <td className="number">{format.number(stock)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </DataPanel>
  );
}
