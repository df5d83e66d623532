import type { app as english } from "../en/app";
import type { Translation } from "./translation";

export const app: Translation<typeof english> = {
  app: {
    pages: "页面",
    switcher: "切换活动",
    sample: "示例数据",
    playground: "API 调试台",
    lightTheme: "切换到浅色主题",
    darkTheme: "切换到深色主题",
    signOut: "退出登录（{{role}}）",
    noProgram: "活动“{{id}}”不存在。",
    catchingUp: "正在为用户应用新规则：{{done, number}} / {{total, number}}。榜单和统计可能暂时滞后。",
    openDefault: "打开默认活动",
  },
  role: {
    ADMIN: "管理员",
    SERVER: "服务端",
    ANALYST: "分析师",
    USER: "用户",
  },
  signIn: {
    title: "登录",
    intro: "此服务器需要密钥。使用分析师密钥即可查看全部数据。",
    key: "密钥",
    remember: "在此设备上保持登录",
    UNAUTHENTICATED: "密钥无效。",
    FORBIDDEN: "这是用户令牌。看板需要管理员、服务端或分析师密钥。",
  },
  state: {
    loading: "加载中",
    server: "Daymark 没有响应，请检查服务器是否在运行。",
    storage: "Daymark 未能从 Redis 获得响应。",
    unconfirmed: "没有收到响应，此操作可能已生效，也可能没有。可以放心重试。",
    waiting: "Daymark 恢复响应后会自动加载。",
    retry: "重试",
    download: "下载 CSV",
    definition: "指标说明",
    unfinished: "尚未结束",
    users: "用户数",
  },
  outage: {
    server: "Daymark 没有响应。",
    storage: "Daymark 正在运行，但 Redis 没有响应。",
    advice: "当前内容可能已过时，恢复后页面会自动更新。",
  },
  field: {
    required: "请填写此项。",
    wholeNumber: "请输入整数，只用数字。",
    betweenDates: "请选择 {{min}} 到 {{max}} 之间的日期。",
    between: "请输入 {{min, number}} 到 {{max, number}} 之间的数。",
  },
  confirm: {
    type: "输入“{{id}}”以确认",
    cancel: "取消",
    close: "关闭",
  },
  count: {
    days_other: "{{count, number}} 天",
    users_other: "{{count, number}} 位用户",
    points_other: "{{count, number}} 积分",
    freezes_other: "{{count, number}} 张冻结卡",
    makeUpCards_other: "{{count, number}} 张补签卡",
    pointsBetween: "{{least, number}}–{{most, number}} 积分",
    checkIns_other: "{{count, number}} 人签到",
  },
};
