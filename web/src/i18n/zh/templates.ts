import type { templates as english } from "../en/templates";
import type { Translation } from "./translation";

export const templates: Translation<typeof english> = {
  template: {
    daily: {
      name: "每日奖励",
      definition: "连签七天积分递增，每 30 天一份大奖，每月可补签两次。",
    },
    monthly: {
      name: "月度签到",
      definition: "每次签到领取当月的下一份奖励，漏签不清零，每月重新开始。",
    },
    goal: {
      name: "学习目标",
      definition: "每天完成 20 个单位才算签到，带冻结卡、提醒和周榜。",
    },
    thrice: {
      name: "每周三次",
      definition: "每周任意三天签到，连签就不会中断。",
    },
    event: {
      name: "限时活动",
      definition: "从今天起为期两周，奖励递增，全勤另有大奖。",
    },
    blank: {
      name: "空白",
      definition: "只有连签和榜单，暂无奖励。",
    },
    league: {
      name: "每周联赛",
      definition: "每周 30 人一组比拼积分，在三个段位间升降。",
    },
    shop: {
      name: "积分商城",
      definition: "积分可兑换优惠券和限量马克杯，一年后过期。",
    },
    wheel: {
      name: "幸运转盘",
      definition: "每天签到可抽奖一次，含一种限量稀有奖品。",
    },
  },
  sample: {
    league: "每周联赛",
    bronze: "青铜",
    silver: "白银",
    gold: "黄金",
    coupon: "优惠券",
    mug: "马克杯",
    wheel: "每日抽奖",
    orders: "订单",
    refunds: "退款",
    goodwill: "补偿",
  },
};
