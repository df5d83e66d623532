import { useTranslation } from "react-i18next";
import type { Range } from "@/app/day";
import { csvName } from "@/components/csv";
import { sum } from "@/components/figures";
import { DataPanel } from "@/components/Panel";
import { Stat } from "@/components/Stat";
import { useFormat } from "@/i18n/format";
import { usePayouts } from "./payouts";

export function SecondChances({ range }: { range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { query, days } = usePayouts(range);

  return (
    <DataPanel
      title={t("rewards.chances")}
      definition={t("rewards.chancesDefinition")}
      query={query}
      csv={() => ({
        name: csvName("freezes-and-cards", range),
        rows: days.map(({ date, freezes, makeUpCards, makeUps, complete }) => ({
          date,
          freezes,
          make_up_cards: makeUpCards,
          make_ups: makeUps,
          complete,
        })),
      })}
    >
      {() => (
        <div className="stats">
          {(["freezes", "makeUpCards", "makeUps"] as const).map((name) => (
            <Stat
              key={name}
              label={t(`rewards.${name}`)}
              definition={t(`rewards.${name}Definition`)}
              value={format.number(sum(days.map((day) => day[name])))}
            />
          ))}
        </div>
      )}
    </DataPanel>
  );
}
