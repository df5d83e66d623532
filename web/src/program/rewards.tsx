import { useTranslation } from "react-i18next";
import { Checkbox, SelectField } from "@/components/fields";
import { NumberField } from "@/components/NumberField";
import { ListEditor } from "./ListEditor";
import { RewardFields } from "./RewardFields";
import { Section } from "./Section";
import { pointsReward, type SectionProps } from "./settings";
import { TagField } from "./Tags";

const cycleMeasures = ["STREAK", "WEEK_DAYS", "MONTH_DAYS", "TOTAL_DAYS"] as const;
const measures = [...cycleMeasures, "LONGEST_STREAK"] as const;

export function Cycle({ settings, set }: SectionProps) {
  const { t } = useTranslation();
  const { cycle } = settings;

  return (
    <Section name="cycle" settings={settings} open>
      <ListEditor
        layout="tiles"
        path="cycle"
        limit={366}
        entries={cycle}
        onChange={(cycle) => set({ cycle })}
        nameOf={(offset) => t("unit.DAY.offset", { offset })}
        add={{ label: t("program.addDay"), entry: pointsReward(cycle.at(-1)?.points || 10) }}
      >
        {(step, set, path) => <RewardFields path={path} reward={step} onChange={set} />}
      </ListEditor>
      <div className="row inputs">
        <SelectField
          name="cycleBy"
          label={t("program.cycleBy")}
          options={cycleMeasures}
          nameOf={(measure) => t(`measure.${measure}`)}
          value={settings.cycleBy}
          onChange={(cycleBy) => set({ cycleBy })}
        />
        <Checkbox
          label={t("program.cycleHolds")}
          checked={settings.cycleHolds}
          onChange={(cycleHolds) => set({ cycleHolds })}
        />
      </div>
    </Section>
  );
}

export function Milestones({ settings, set }: SectionProps) {
  const { t } = useTranslation();

  return (
    <Section name="milestones" settings={settings}>
      <ListEditor
        layout="rows"
        path="milestones"
        limit={100}
        entries={settings.milestones}
        onChange={(milestones) => set({ milestones })}
        nameOf={(place) => t("program.milestone", { place })}
        add={{
          label: t("program.addMilestone"),
          entry: { measure: "STREAK", days: 7, repeats: false, tag: null, reward: pointsReward(50) },
        }}
      >
        {({ measure, days, repeats, tag, reward }, set, path) => (
          <>
            <div className="row inputs">
              <SelectField
                name={`${path}.measure`}
                label={t("program.measure")}
                options={measures}
                nameOf={(measure) => t(`measure.${measure}`)}
                value={measure}
                onChange={(measure) => set({ measure })}
              />
              <NumberField
                name={`${path}.days`}
                label={t("program.days")}
                min={1}
                max={measure === "WEEK_DAYS" ? 7 : 36_600}
                value={days}
                onChange={(days) => set({ days })}
              />
              <TagField path={path} tags={settings.tags} value={tag} onChange={(tag) => set({ tag })} />
              <Checkbox label={t("program.repeats")} checked={repeats} onChange={(repeats) => set({ repeats })} />
            </div>
            <RewardFields path={`${path}.reward`} reward={reward} onChange={(reward) => set({ reward })} />
          </>
        )}
      </ListEditor>
    </Section>
  );
}
