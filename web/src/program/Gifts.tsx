import { sumBy } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { Checkbox, type Control, SelectField, TrimmedField } from "@/components/fields";
import { NumberField, OptionalNumberField } from "@/components/NumberField";
import { useFormat } from "@/i18n/format";
import { KeyAndName } from "./KeyAndName";
import { ListEditor } from "./ListEditor";
import { meanPoints } from "./problems";
import { OptionalRewardFields, RewardFields } from "./RewardFields";
import { Section } from "./Section";
import { type Gift, newGift, pointsReward, type Saved, type SectionProps } from "./settings";
import { TagField } from "./Tags";

const intervals = [
  "HOUR_1",
  "HOUR_2",
  "HOUR_3",
  "HOUR_4",
  "HOUR_6",
  "HOUR_8",
  "HOUR_12",
  "DAY",
  "WEEK",
  "MONTH",
  "ONCE",
  "ANY_TIME",
] as const;

const StockQuery = graphql(`
  query Stock($program: ID!) { program(id: $program) { gifts { key stock left prizes { key stock left } } } }
`);

/** A gift's or a prize's stock as it is saved. */
type Stock = { key: string; stock: number | null; left: number | null };

export function Gifts({ settings, set, saved }: SectionProps & { saved?: Saved }) {
  const { t } = useTranslation();
  const stocks = useApi(StockQuery, { program: settings.id }, { enabled: Boolean(saved) }).data?.program.gifts;

  return (
    <Section name="gifts" settings={settings}>
      <ListEditor
        layout="rows"
        path="gifts"
        limit={50}
        entries={settings.gifts}
        onChange={(gifts) => set({ gifts })}
        nameOf={(place) => t("program.gift", { place })}
        add={{ label: t("program.addGift"), entry: { ...newGift, reward: pointsReward(5) } }}
      >
        {(gift, set, path) => {
          const stock = saved && stocks?.find(({ key }) => key === gift.key);
          return (
            <>
              <div className="row inputs">
                <KeyAndName path={path} row={gift} set={set} />
                <SelectField
                  name={`${path}.every`}
                  label={t("program.every")}
                  options={intervals}
                  nameOf={(every) => t(`interval.${every}`)}
                  value={gift.every}
                  onChange={(every) => set({ every })}
                />
                <TagField path={path} tags={settings.tags} value={gift.tag} onChange={(tag) => set({ tag })} />
              </div>
              <div className="row inputs">
                <NumberField
                  name={`${path}.price`}
                  label={t("program.giftPrice")}
                  hint={t("program.priceHint")}
                  value={gift.price}
                  onChange={(price) => set({ price })}
                />
                <StockField
                  name={`${path}.stock`}
                  saved={stock}
                  value={gift.stock}
                  onChange={(stock) => set({ stock })}
                />
                <Checkbox
                  label={t("program.needsCheckIn")}
                  checked={gift.needsCheckIn}
                  onChange={(needsCheckIn) => set({ needsCheckIn })}
                />
              </div>
              <RewardFields path={`${path}.reward`} reward={gift.reward} onChange={(reward) => set({ reward })} />
              <Prizes
                path={`${path}.prizes`}
                gift={gift}
                stocks={stock?.prizes}
                onChange={(prizes) => set({ prizes })}
              />
            </>
          );
        }}
      </ListEditor>
    </Section>
  );
}

/** A stock counts all claims ever, so the hint says what the number in the field leaves. */
function StockField({ saved, ...field }: Omit<Control<number | null>, "label"> & { saved?: Stock }) {
  const { t } = useTranslation();
  const taken = (saved?.stock ?? 0) - (saved?.left ?? 0);
  const hint =
    field.value && taken > 0
      ? t("program.stockLeft", { taken, left: Math.max(0, field.value - taken) })
      : t("program.stockHint");
  return <OptionalNumberField {...field} label={t("program.stock")} hint={hint} />;
}

type PrizesProps = { path: string; gift: Gift; stocks?: Stock[]; onChange: (prizes: Gift["prizes"]) => void };

function Prizes({ path, gift, stocks, onChange }: PrizesProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const weights = sumBy(gift.prizes, ({ weight }) => weight);

  return (
    <div className="stack sections prizes">
      {weights > 0 && (
        <p className="definition">{t("program.drawHint", { mean: format.average(meanPoints(gift) || 0) })}</p>
      )}
      <ListEditor
        layout="rows"
        path={path}
        limit={20}
        entries={gift.prizes}
        onChange={onChange}
        nameOf={(place) => t("program.prize", { place })}
        add={{ label: t("program.addDrawnPrize"), entry: { key: "", weight: 1, stock: null, reward: null } }}
      >
        {(prize, set, path) => (
          <>
            <TrimmedField
              name={`${path}.key`}
              label={t("program.key")}
              required
              maxLength={64}
              value={prize.key}
              onChange={(key) => set({ key })}
            />
            <NumberField
              name={`${path}.weight`}
              label={t("program.weight")}
              hint={weights > 0 && t("program.odds", { share: format.percent(prize.weight / weights) })}
              min={1}
              max={1_000_000}
              value={prize.weight}
              onChange={(weight) => set({ weight })}
            />
            <StockField
              name={`${path}.stock`}
              saved={stocks?.find(({ key }) => key === prize.key)}
              value={prize.stock}
              onChange={(stock) => set({ stock })}
            />
            <OptionalRewardFields
              path={`${path}.reward`}
              reward={prize.reward}
              onChange={(reward) => set({ reward })}
            />
          </>
        )}
      </ListEditor>
    </div>
  );
}
