import { useTranslation } from "react-i18next";
import { useFormat } from "@/i18n/format";
import type { Reward } from "./settings";

/** Lists a reward's parts, such as "10 points" and "coupon × 2". */
export function useRewardParts() {
  const { t } = useTranslation();
  const format = useFormat();

  return ({ points, freezes, items }: Reward) => [
    ...(points ? [t("count.points", { count: points })] : []),
    ...(freezes ? [t("count.freezes", { count: freezes })] : []),
    ...items.filter(({ name }) => name).map(({ name, quantity }) => `${name} × ${format.number(quantity || 0)}`),
  ];
}
