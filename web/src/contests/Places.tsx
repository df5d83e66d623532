import { ArrowDown, ArrowUp, Gift } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Board, type Entry } from "@/components/Board";
import type { Contest } from "./contest";
import type { moveFor } from "./zones";

/** An entry, with what it wins if the table ends as it stands. */
export type Place = Entry & { move: ReturnType<typeof moveFor>; prize: string };

/** The ranking whose scores are in the same unit. */
const rankings = { DAYS: "TOTAL_DAYS", AMOUNT: "WEEK_AMOUNT", POINTS: "POINTS" } as const;

export function Places({ places, score, found }: { places: Place[]; score: Contest["score"]; found?: string }) {
  const { t } = useTranslation();

  const outcome = ({ move, prize }: Place) => (
    <>
      {move && (
        <span className="badge outcome" data-zone={move.zone}>
          {move.zone === "up" ? <ArrowUp /> : <ArrowDown />}
          {t(`contests.${move.zone}`, { tier: move.tier })}
        </span>
      )}
      {prize && (
        <span className="badge outcome warm">
          <Gift />
          {prize}
        </span>
      )}
    </>
  );

  return (
    <div className="places">
      <Board board={{ by: rankings[score] }} entries={places} found={found} beside={outcome} />
    </div>
  );
}
