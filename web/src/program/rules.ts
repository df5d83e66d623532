import { sumBy } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { type Reward, useRewardParts } from "@/components/reward";
import { useFormat } from "@/i18n/format";
import { hourName, type Settings } from "./settings";

type Rule = [term: string, value: string];

/** A setting that is off has no value, and is left out. */
const thoseSet = (...rules: [string, string | false | 0 | null][]) => rules.filter((rule): rule is Rule => !!rule[1]);

export type SectionName = keyof ReturnType<typeof useRules>;

/** A program's rules in words, by the section of the form that holds them. */
export function useRules(settings: Settings) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const { opensOn, closesOn, dailyGoal, lateDays, remindHours, cycle, makeUp, maxFreezes, freezePrice } = settings;

  const list = (parts: string[]) => parts.join(t("program.comma"));
  const pays = (reward: Reward | null) => list(partsOf(reward)) || t("program.nothing");
  const occasion = (...parts: (string | null | undefined)[]) => parts.filter(Boolean).join(" · ");
  const cases = (parts: string[]) => parts.filter(Boolean).join(t("program.semicolon")) || t("program.nothing");
  const limit = (stock: number | null) => (stock === null ? null : t("program.inAll", { stock: stock || 0 }));
  const expiry = settings.pointsExpireMonths;
  const days = (count: number) => count && t("count.days", { count });
  const boards = (rankings: Settings["leaderboards"]) => list(rankings.map((by) => t(`ranking.${by}.name`)));
  const weekdays = (names: Settings["restDays"]) => list(names.map((name) => t(`weekday.${name}`)));
  const yes = t("program.yes");

  return {
    basics: thoseSet(
      [t("program.name"), settings.name],
      [t("program.id"), settings.id],
      [t("program.timeZone"), settings.timeZone],
      [t("program.dayStartHour"), hourName(settings.dayStartHour)],
      [t("program.weekStart"), weekdays([settings.weekStart])],
    ),
    cycle: thoseSet(
      [t("program.cycleBy"), cycle.length && t(`measure.${settings.cycleBy}`)],
      [t("program.cycleHolds"), cycle.length && settings.cycleHolds && yes],
      ...cycle.map((reward, index): Rule => [t("unit.DAY.offset", { offset: index + 1 }), pays(reward)]),
    ),
    milestones: settings.milestones.map(({ measure, days, repeats, tag, reward }): Rule => {
      const when = t(repeats ? "program.everyDays" : "count.days", { count: days || 0 });
      return [occasion(t(`measure.${measure}`), when, tag), pays(reward)];
    }),
    bonuses: settings.bonuses.map(({ key, from, to, daysOfMonth, tag, percent, ...bonus }): Rule => {
      const dates = (from || to) && `${from ?? "…"} – ${to ?? "…"}`;
      const monthly = daysOfMonth && t("program.onDaysOfMonth", { days: list(daysOfMonth.map(String)) });
      const parts = [...(percent ? [`+${format.number(percent)}%`] : []), ...partsOf(bonus.reward)];
      return [occasion(key, dates, weekdays(bonus.weekdays ?? []), monthly, tag), list(parts) || t("program.nothing")];
    }),
    gifts: settings.gifts.map(({ name, every, tag, price, needsCheckIn, stock, reward, prizes }): Rule => {
      const weights = sumBy(prizes, ({ weight }) => weight);
      const drawn = prizes.map((prize) =>
        occasion(`${format.percent(prize.weight / weights || 0)} ${pays(prize.reward)}`, limit(prize.stock)),
      );
      const cost = price ? t("program.costs", { count: price }) : null;
      return [
        occasion(
          name,
          t(`interval.${every}`),
          tag,
          cost,
          limit(stock),
          needsCheckIn ? t("program.needsCheckIn") : null,
        ),
        cases([list(partsOf(reward)), ...drawn]),
      ];
    }),
    contests: settings.contests.map(
      ({ name, score, every, among, graceHours, league, prizes }): Rule => [
        occasion(
          name,
          t(`contestScore.${score}`),
          t(`interval.${every}`),
          t(`contestScope.${among}`),
          graceHours ? t("program.graceRule", { hours: graceHours }) : null,
        ),
        cases([
          league ? t("program.leagueRule", { ...league, tiers: list(league.tiers) }) : "",
          ...prizes.map(({ toRank, tier, reward }) =>
            t("program.rule", { term: occasion(tier, t("program.upToPlace", { toRank })), value: pays(reward) }),
          ),
        ]),
      ],
    ),
    points: thoseSet(
      [
        t("program.expiry"),
        expiry !== null && (expiry ? t("program.expiresAfter", { count: expiry }) : t("program.expiresAtOnce")),
      ],
      [t("program.categories"), list(settings.categories)],
    ),
    days: thoseSet(
      [t("program.dailyGoal"), dailyGoal ? format.number(dailyGoal) : null],
      [t("program.restDays"), weekdays(settings.restDays)],
      [t("program.restDaysPerWeek"), days(settings.restDaysPerWeek)],
      [t("program.lateDays"), days(lateDays)],
      [t("program.remindHours"), remindHours && t("program.hoursBefore", { count: remindHours })],
      [t("program.opensOn"), opensOn],
      [t("program.closesOn"), closesOn],
    ),
    secondChances: thoseSet(
      [t("program.windowDays"), days(makeUp.windowDays)],
      [t("program.perMonth"), makeUp.windowDays && format.number(makeUp.perMonth || 0)],
      [t("program.price"), makeUp.price && t("count.points", { count: makeUp.price })],
      [t("program.beforeStart"), makeUp.beforeStart && yes],
      [t("program.paysCycle"), makeUp.paysCycle && yes],
      [t("program.maxFreezes"), maxFreezes && format.number(maxFreezes)],
      [t("program.freezePrice"), freezePrice !== null && t("count.points", { count: freezePrice || 0 })],
    ),
    boards: thoseSet(
      [t("program.leaderboards"), boards(settings.leaderboards)],
      [t("program.groupLeaderboards"), boards(settings.groupLeaderboards)],
    ),
    tags: thoseSet([t("program.tags"), list(settings.tags)]),
    advanced: thoseSet(
      [t("program.historyLength"), format.number(settings.historyLength || 0)],
      [t("program.partitions"), format.number(settings.partitions || 0)],
      [t("program.userMay"), list(settings.userMay.map((action) => t(`userAction.${action}`))) || t("program.nothing")],
      [t("program.membersOnly"), settings.membersOnly && yes],
    ),
  };
}

/** The groups of texts that name the values of the settings' enums. */
const choices = ["measure", "interval", "weekday", "userAction", "contestScore", "contestScope"];

/** The form's words for the names that the API uses. A name that the form does not know stays as it is. */
export function useLabel() {
  const { t } = useTranslation();
  const firstOf = (keys: string[], name: string) => t(keys, { defaultValue: "{{name}}", name });
  return {
    field: (name: string) => firstOf([`program.${name}`, `range.${name}`, `contestRule.${name}`], name),
    choice: (name: string) =>
      firstOf(
        choices.map((group) => `${group}.${name}`),
        name,
      ),
  };
}
