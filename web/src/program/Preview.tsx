import { sumBy } from "es-toolkit";
import { Gift, Snowflake, Ticket } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { keepLast, useApi } from "@/api/hooks";
import { hasCode } from "@/api/request";
import { type Day, isDay, later } from "@/app/day";
import { DateField, SelectField } from "@/components/fields";
import { Panel } from "@/components/Panel";
import { type Reward, RewardFragment, useRewardParts } from "@/components/reward";
import { Empty, Loaded } from "@/components/states";
import { useFormat } from "@/i18n/format";
import type { Settings } from "./settings";

const PreviewQuery = graphql(
  `
  query Preview($input: ProgramInput!, $from: Date, $days: Int!, $tags: [String!]!) {
    previewRewards(input: $input, from: $from, days: $days, tags: $tags) { date reward { ...Reward } }
  }
`,
  [RewardFragment],
);

const days = 30;

/** Follows a value once it has stopped changing, so that a number is not asked about digit by digit. */
function useSettled<Value>(value: Value) {
  const json = JSON.stringify(value);
  const [settled, setSettled] = useState(json);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(json), 250);
    return () => clearTimeout(timer);
  }, [json]);
  return JSON.parse(settled) as Value;
}

function total(rewards: Reward[]): Reward {
  const items = new Map<string, number>();
  for (const { name, quantity } of rewards.flatMap((reward) => reward.items)) {
    items.set(name, (items.get(name) ?? 0) + quantity);
  }
  return {
    points: sumBy(rewards, ({ points }) => points),
    pointsUpTo: sumBy(rewards, ({ points, pointsUpTo }) => pointsUpTo ?? points),
    freezes: sumBy(rewards, ({ freezes }) => freezes),
    makeUpCards: sumBy(rewards, ({ makeUpCards }) => makeUpCards),
    items: [...items].map(([name, quantity]) => ({ name, quantity })),
  };
}

type Props = { input: Schema<"ProgramInput">; settings: Settings; today: Day };

/** What the server would pay if `input` were saved, which would give these `settings`. */
export function Preview({ input, settings, today }: Props) {
  const { t } = useTranslation();
  const [chosenDay, setChosenDay] = useState<Day | null>();
  const [chosenTag, setChosenTag] = useState("");
  const from = chosenDay === undefined ? later(today, settings.opensOn ?? today) : chosenDay;
  const tags = settings.tags.filter(Boolean);
  const tag = tags.includes(chosenTag) ? chosenTag : "";
  const variables = useSettled({ input, from: isDay(from) ? from : null, days, tags: tag ? [tag] : [] });
  const query = useApi(PreviewQuery, variables, keepLast);
  const refused = hasCode(query.error, "BAD_USER_INPUT");

  return (
    <aside className="preview">
      <Panel title={t("preview.title")} definition={t("preview.definition", { days })}>
        <div className="pair">
          <DateField label={t("preview.from")} value={from} onChange={setChosenDay} />
          {tags.length > 0 && (
            <SelectField
              label={t("preview.tag")}
              options={["", ...new Set(tags)]}
              nameOf={(tag) => tag || t("preview.noTag")}
              value={tag}
              onChange={setChosenTag}
            />
          )}
        </div>
        {refused ? (
          <Empty>{t("preview.refused")}</Empty>
        ) : (
          <Loaded query={query}>{({ previewRewards }) => <Strip paid={previewRewards} />}</Loaded>
        )}
      </Panel>
    </aside>
  );
}

function Strip({ paid }: { paid: ResultOf<typeof PreviewQuery>["previewRewards"] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const rewards = paid.flatMap(({ reward }) => reward ?? []);
  if (rewards.length === 0) return <Empty>{t("preview.nothing")}</Empty>;

  const [headline, ...extras] = partsOf(total(rewards));
  const most = Math.max(...rewards.map(({ points }) => points));
  const varies = rewards.some(({ points }) => points < most);

  function amount({ points, pointsUpTo }: Reward) {
    const least = format.number(points);
    return pointsUpTo && pointsUpTo > points ? `${least}–${format.number(pointsUpTo)}` : `+${least}`;
  }

  return (
    <div className="stack">
      <ol className="strip">
        {paid.map(({ date, reward }) => (
          <li
            key={date}
            title={partsOf(reward).join(t("program.comma"))}
            data-pays={reward ? (varies && reward.points === most ? "most" : "some") : "nothing"}
          >
            <small>{format.shortDay(date)}</small>
            <b>{reward ? amount(reward) : "–"}</b>
            {reward && (
              <span>
                {reward.freezes > 0 && <Snowflake role="img" aria-label={t("program.freezes")} />}
                {reward.makeUpCards > 0 && <Ticket role="img" aria-label={t("program.makeUpCards")} />}
                {reward.items.length > 0 && <Gift role="img" aria-label={t("program.item")} />}
              </span>
            )}
          </li>
        ))}
      </ol>
      <div className="total">
        <span className="definition">{t("preview.total")}</span>
        <strong className="stat-value">{headline}</strong>
        <ul className="row">
          {extras.map((part) => (
            <li key={part} className="badge">
              {part}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
