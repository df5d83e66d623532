import { useTranslation } from "react-i18next";
import { graphql, type ResultOf } from "@/api/graphql";
import { usePages } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";
import { Panel } from "@/components/Panel";
import { RewardFragment, useRewardParts } from "@/components/reward";
import { Scroller } from "@/components/Scroller";
import { Empty, Loaded, More } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { isRandom } from "./adjustment";
import { PlacingFragment, usePlacing } from "./Placings";
import type { Profile } from "./profile";

const HistoryQuery = graphql(
  `
  query History($program: ID!, $userId: ID!, $after: String) {
    user(program: $program, userId: $userId) {
      history(first: 20, after: $after) {
        nodes {
          id type at date streak gift prize reason category reference note actor pointsAfter
          reward { ...Reward } placing { ...Placing }
        }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`,
  [RewardFragment, PlacingFragment],
);

type Event = ResultOf<typeof HistoryQuery>["user"]["history"]["nodes"][number];

export function History({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const { historyLength } = useProgram();

  return (
    <Panel title={t("history.title")} definition={t("history.definition")}>
      {historyLength > 0 ? <Events user={user} /> : <Empty>{t("history.off")}</Empty>}
    </Panel>
  );
}

function Events({ user: { userId, timeZone } }: { user: Profile }) {
  const { t } = useTranslation();
  const { id: program } = useProgram();
  const query = usePages(
    ["history", program, userId],
    async (after, signal) => (await request(HistoryQuery, { program, userId, after }, { signal })).user.history,
  );

  return (
    <Loaded query={query}>
      {(events) =>
        events.length === 0 ? (
          <Empty>{t("history.none")}</Empty>
        ) : (
          <>
            <Scroller label={t("history.title")}>
              <table className="history">
                <thead>
                  <tr>
                    <th>{t("history.when")}</th>
                    <th>{t("history.what")}</th>
                    <th>{t("history.change")}</th>
                    <th className="number">{t("history.pointsAfter")}</th>
                  </tr>
                </thead>
                <tbody>
                  {events.map((event) => (
                    <Row key={event.id} event={event} timeZone={timeZone} />
                  ))}
                </tbody>
              </table>
            </Scroller>
            <More query={query} label={t("history.more")} />
          </>
        )
      }
    </Loaded>
  );
}

function Row({ event, timeZone }: { event: Event; timeZone: string }) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const written = usePlacing();
  const { type, at, date, streak, reason, note, pointsAfter, reward, placing, reference, actor } = event;
  const day = date && (type === "EXCUSED" ? t("history.from", { day: format.day(date) }) : format.day(date));
  const refund = reason === "MAKE_UP" && reward !== null && (reward.points > 0 || reward.makeUpCards > 0);
  const details = [
    placing ? `${placing.contest} · ${written(placing)}` : day,
    event.gift,
    event.prize,
    event.category,
    reference && !isRandom(reference) && t("history.reference", { reference }),
    type === "STREAK_LOST" && t("count.days", { count: streak ?? 0 }),
    actor && t("history.by", { actor }),
  ];

  return (
    <tr>
      <td>{format.instant(at, timeZone)}</td>
      <td>
        {[reason ? t(`history.reason.${refund ? "REFUND" : reason}`) : t(`history.type.${type}`), ...details]
          .filter(Boolean)
          .join(" · ")}
        {note && <q>{note}</q>}
      </td>
      <td>{partsOf(reward).join(t("program.comma"))}</td>
      <td className="number">{pointsAfter !== null && format.number(pointsAfter)}</td>
    </tr>
  );
}
