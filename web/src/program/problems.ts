import { difference, sumBy } from "es-toolkit";
import type { TFunction } from "i18next";
import { hasCode } from "@/api/request";
import type { Reward } from "@/components/reward";
import { type Gift, rewardsIn, type Settings } from "./settings";

/** The settings that cannot change once a program has users. */
export const fixedSettings = ["timeZone", "dayStartHour", "weekStart", "partitions"] as const;

const keysOf = (rows: { key: string }[]) => rows.map(({ key }) => key);

const paysSomething = (reward: Reward | null) =>
  reward && (reward.points || reward.pointsUpTo || reward.freezes || reward.makeUpCards || reward.items.length);

/** The points that a claim pays on average, while every prize is in stock. */
export function meanPoints({ reward, prizes }: Gift) {
  const mean = (reward: Reward | null) => (reward ? (reward.points + (reward.pointsUpTo ?? reward.points)) / 2 : 0);
  const weights = sumBy(prizes, ({ weight }) => weight);
  return mean(reward) + sumBy(prizes, (prize) => (mean(prize.reward) * prize.weight) / weights);
}

/**
 * What is wrong between one setting and another, by the path in `ProgramInput` of the field to mark. The server checks the
 * same, but in the API's words. Each field checks its own limits.
 */
export function problemsIn(settings: Settings, t: TFunction) {
  const { maxFreezes, restDays, opensOn, closesOn, userMay } = settings;
  const problems: Record<string, string> = {};
  function mark(path: string, wrong: unknown, message: string) {
    if (wrong) problems[path] ??= message;
  }
  function markRepeats(list: string, names: string[], field = "") {
    for (const [index, name] of names.entries()) {
      mark(`${list}[${index}]${field}`, names.indexOf(name) < index, t("problem.usedTwice"));
    }
  }

  mark("id", !/^[a-z0-9_-]{1,40}$/.test(settings.id), t("problem.id"));
  mark("closesOn", opensOn && closesOn && closesOn < opensOn, t("problem.endsFirst"));
  mark("restDays", restDays.length === 7, t("problem.everyDayRests"));
  mark("restDaysPerWeek", restDays.length > 0 && settings.restDaysPerWeek > 0, t("problem.twoKindsOfRest"));
  mark("freezePrice", settings.freezePrice !== null && maxFreezes === 0, t("problem.freezesOff"));
  mark("userMay", userMay.includes("CHECK_IN_LATE") && !userMay.includes("CHECK_IN"), t("problem.lateAlone"));

  for (const list of ["leaderboards", "groupLeaderboards"] as const) {
    mark(list, settings[list].includes("WEEK_AMOUNT") && settings.dailyGoal === null, t("problem.noGoal"));
  }
  for (const { path, reward } of rewardsIn(settings)) {
    mark(`${path}.freezes`, reward.freezes > 0 && maxFreezes === 0, t("problem.freezesOff"));
    mark(
      `${path}.pointsUpTo`,
      reward.pointsUpTo !== null && reward.pointsUpTo < reward.points,
      t("problem.belowPoints"),
    );
  }
  for (const [index, { from, to, percent, reward }] of settings.bonuses.entries()) {
    mark(`bonuses[${index}].percent`, percent === 0 && reward === null, t("problem.paysNothing"));
    mark(`bonuses[${index}].to`, from && to && to < from, t("problem.endsFirst"));
  }
  for (const list of ["milestones", "bonuses", "gifts"] as const) {
    for (const [index, { tag }] of settings[list].entries()) {
      mark(`${list}[${index}].tag`, tag && !settings.tags.includes(tag), t("problem.noSuchTag"));
    }
  }
  for (const list of ["bonuses", "gifts", "contests"] as const) {
    markRepeats(list, keysOf(settings[list]), ".key");
  }
  markRepeats("tags", settings.tags);
  markRepeats("categories", settings.categories);

  for (const [index, gift] of settings.gifts.entries()) {
    const path = `gifts[${index}]`;
    mark(`${path}.price`, gift.every === "ANY_TIME" && meanPoints(gift) >= gift.price, t("problem.mints"));
    const isEmpty = ![gift.reward, ...gift.prizes.map(({ reward }) => reward)].some(paysSomething);
    mark(`${path}.reward.points`, isEmpty && (gift.price > 0 || gift.prizes.length > 0), t("problem.emptyGift"));
    mark(`${path}.reward.freezes`, gift.price > 0 && gift.reward.freezes > maxFreezes, t("problem.neverFits"));
    markRepeats(`${path}.prizes`, keysOf(gift.prizes), ".key");
  }
  for (const [index, { score, every, league, prizes }] of settings.contests.entries()) {
    const path = `contests[${index}]`;
    // A saved contest's own fields are locked, so the setting that it needs is marked instead.
    mark("dailyGoal", score === "AMOUNT" && settings.dailyGoal === null, t("problem.contestNeedsGoal"));
    mark(
      opensOn ? "closesOn" : "opensOn",
      every === "CAMPAIGN" && !(opensOn && closesOn),
      t("problem.contestNeedsDates"),
    );
    if (!league) continue;
    mark(`${path}.league.demote`, league.promote + league.demote > league.size, t("problem.zonesOverlap"));
    markRepeats(`${path}.league.tiers`, league.tiers);
    for (const [place, { tier }] of prizes.entries()) {
      mark(`${path}.prizes[${place}].tier`, tier && !league.tiers.includes(tier), t("problem.noSuchTier"));
    }
  }
  return problems;
}

/** The reasons for a refusal that the form has words of its own for. */
const reasons = ["OUT_OF_RANGE", "TOO_MANY", "REPEATED", "FIXED", "UNKNOWN_ZONE"] as const;

/** The field that the server refused, the setting that holds it, and what to say there. */
export function refusedField(error: Error | null, t: TFunction) {
  if (!hasCode(error, "BAD_USER_INPUT") || !error.extensions.field) return undefined;
  const path = error.extensions.field.replace(/^input\./, "");
  const [setting = path] = path.split(/[.[]/);
  const reason = reasons.find((reason) => reason === error.extensions.reason);
  const fixed = fixedSettings.find((name) => name === path && reason === "FIXED");

  if (fixed) return { path, setting, message: t(`program.${fixed}Fixed`) };
  return { path, setting, message: reason ? t(`problem.${reason}`) : t("state.refused", { reason: error.message }) };
}

/** Why nobody could ever make up a day under rules that seem to offer it. They can still be saved. */
export function makeUpWarning(settings: Settings) {
  const { windowDays, perMonth, price } = settings.makeUp;
  const rewards = rewardsIn(settings).map(({ reward }) => reward);
  const paysCards = rewards.some(({ makeUpCards }) => makeUpCards > 0);
  const paysPoints = rewards.some(({ points, pointsUpTo }) => points > 0 || pointsUpTo);

  if (windowDays === 0) return perMonth > 0 || paysCards ? "noWindow" : undefined;
  if (paysCards) return undefined;
  if (perMonth === 0) return "noQuota";
  return price > 0 && !paysPoints ? "noPoints" : undefined;
}

/** The boards that saving would empty, in sentences to confirm. They can be filled again, so the server does not ask. */
export function emptiedBoards(old: Settings, next: Settings, t: TFunction) {
  return (["leaderboards", "groupLeaderboards"] as const).flatMap((list) =>
    difference(old[list], next[list]).map((by) => t(`loss.${list}`, { name: t(`ranking.${by}.name`) })),
  );
}
