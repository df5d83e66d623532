import { useTranslation } from "react-i18next";
import { Panel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";
import { Preview } from "./Preview";
import { hourName, type Reward, type Settings } from "./settings";
import { useRewardParts } from "./wording";

/** A program's rules as plain text, for those who may not change them. */
export function RuleSheet({ settings }: { settings: Settings }) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const pays = (reward: Reward) => partsOf(reward).join(", ") || t("program.nothing");
  const { makeUp, freezePrice } = settings;

  const sections: Record<"basics" | "cycle" | "milestones" | "gifts" | "secondChances", [string, string][]> = {
    basics: [
      [t("program.name"), settings.name],
      [t("program.id"), settings.id],
      [t("program.timeZone"), settings.timeZone],
      [t("program.dayStartHour"), hourName(settings.dayStartHour)],
      [t("program.partitions"), format.number(settings.partitions)],
      [t("leaderboards.title"), settings.leaderboards.map((by) => t(`ranking.${by}.name`)).join(", ") || "–"],
    ],
    cycle: settings.cycle.map((reward, index) => [t("unit.DAY.offset", { offset: index + 1 }), pays(reward)]),
    milestones: settings.milestones.map(({ measure, days, repeats, reward }) => [
      `${t(`measure.${measure}`)} · ${t(repeats ? "program.everyDays" : "count.days", { count: days })}`,
      pays(reward),
    ]),
    gifts: settings.gifts.map(({ key, every, reward }) => [`${key} · ${t(`interval.${every}`)}`, pays(reward)]),
    secondChances: [
      [t("program.windowDays"), t("count.days", { count: makeUp.windowDays })],
      [t("program.perMonth"), format.number(makeUp.perMonth)],
      [t("program.price"), t("count.points", { count: makeUp.price })],
      [t("program.maxFreezes"), format.number(settings.maxFreezes)],
      [
        t("program.freezePrice"),
        freezePrice === null ? t("program.notForSale") : t("count.points", { count: freezePrice }),
      ],
    ],
  };
  const names = (Object.keys(sections) as (keyof typeof sections)[]).filter((name) => sections[name].length > 0);

  return (
    <div className="columns with-aside">
      <div className="stack">
        {names.map((name) => (
          <Panel key={name} title={t(`program.${name}`)} definition={t(`program.${name}Definition`)}>
            <dl className="rule-sheet">
              {sections[name].map(([term, value]) => (
                <div key={term + value}>
                  <dt>{term}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
          </Panel>
        ))}
      </div>
      <Preview settings={settings} />
    </div>
  );
}
