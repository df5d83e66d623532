import type { segments as english } from "../en/segments";
import type { Translation } from "./translation";

export const segments: Translation<typeof english> = {
  segments: {
    title: "用户分群",
    subtitle: "按签到行为和标签筛选用户，并导出用户 ID。",
    builder: "创建分群",
    builderDefinition: "选择一个模板再按需修改。日期范围包含首尾两天。",
    starts: "常用模板",
    start: {
      running: "连续 3 天签到",
      lapsed: "本周流失",
      "new": "本周新增",
      back: "本周回流",
    },
    group: "条件组",
    condition: "条件",
    combine: "组合方式",
    behaviour: "行为",
    not: "排除",
    kind: {
      and: "满足全部条件（且）",
      or: "满足任一条件（或）",
      xor: "满足奇数个条件（异或）",
      anyDay: "任意一天签到",
      everyDay: "每天都签到",
      firstCheckIn: "首次签到",
      tag: "带有标签",
    },
    addCondition: "添加条件",
    addGroup: "添加条件组",
    removeCondition: "删除条件",
    removeGroup: "删除条件组",
    matches: "分群用户",
    matchesDefinition: "在所有签到过的用户中精确统计。",
    share_other: "占 {{count, number}} 位用户的 {{share}}",
    more: "另有 {{count, number}} 位，完整名单请下载。",
    nobody: "没有符合条件的用户。",
    incomplete: "请为每个条件填写起止日期，且开始不晚于结束。",
    badLink: "无法读取链接中的分群，已改为显示模板。",
    plainIds: "纯 ID（每行一个）",
  },
};
