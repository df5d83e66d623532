import type { rewards as english } from "../en/rewards";
import type { Translation } from "./translation";

export const rewards: Translation<typeof english> = {
  rewards: {
    title: "奖励",
    countedFrom: "奖励自 {{day}}起统计，更早的日期没有数据，未予显示。",
    totals: "积分",
    totalsDefinition: "{{from}}至 {{to}}的合计。",
    pointsPaid: "发放",
    pointsPaidDefinition: "作为奖励发放的积分，已扣除撤销签到时收回的部分。",
    pointsSpent: "消耗",
    pointsSpentDefinition: "用户用于补签和购买冻结卡的积分。",
    pointsAdjusted: "调整",
    pointsAdjustedDefinition: "客服或你的后端增加的积分，减去扣除的积分。",
    perUser: "活跃用户人均",
    perUserDefinition: "发放的积分除以这些天里至少签到一次的用户数。",
    held: "用户持有",
    heldDefinition: "所有用户当前的积分之和，与日期范围无关。",
    now: "当前",
    byDay: "每日积分",
    byDayDefinition: "按用户当地日期统计的奖励发放，以及补签和冻结卡的消耗。",
    perUserByDay: "活跃用户人均积分",
    perUserByDayDefinition: "每天发放的积分除以当天签到的用户数。",
    items: "物品",
    itemsDefinition: "作为奖励发放的物品，已扣除收回的部分。",
    item: "物品",
    quantity: "数量",
    noItems: "这些天里没有发放物品。",
    notByTag: "奖励不按标签统计。以下是全部用户的数据，而不只是 {{tags}}。",
  },
};
