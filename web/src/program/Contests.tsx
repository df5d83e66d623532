import { uniq } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { SelectField } from "@/components/fields";
import { NumberField } from "@/components/NumberField";
import { KeyAndName } from "./KeyAndName";
import { ListEditor, NameList } from "./ListEditor";
import { RewardFields } from "./RewardFields";
import { Section } from "./Section";
import { type Contest, newContest, pointsReward, type Saved, type SectionProps } from "./settings";
import { newLeague } from "./templates";

/** What a contest is a race of. None of it can change once the contest is saved. */
const kinds = {
  score: ["DAYS", "AMOUNT", "POINTS"],
  every: ["DAY", "WEEK", "MONTH", "CAMPAIGN"],
  among: ["EVERYONE", "GROUP", "LEAGUE"],
} as const;

export function Contests({ settings, set, saved }: SectionProps & { saved?: Saved }) {
  const { t } = useTranslation();

  return (
    <Section name="contests" settings={settings}>
      <ListEditor
        layout="rows"
        path="contests"
        limit={5}
        entries={settings.contests}
        onChange={(contests) => set({ contests })}
        nameOf={(place) => t("program.contest", { place })}
        add={{ label: t("program.addContest"), entry: newContest }}
      >
        {(contest, set, path) => {
          const editing = { path, contest, set, saved: saved?.contests.find(({ key }) => key === contest.key) };
          return (
            <>
              <div className="row inputs">
                <KeyAndName path={path} row={contest} set={set} />
              </div>
              <Kind {...editing} />
              <League {...editing} />
              <Prizes {...editing} />
            </>
          );
        }}
      </ListEditor>
    </Section>
  );
}

type Props = { path: string; contest: Contest; saved?: Contest; set: (change: Partial<Contest>) => void };

function Kind({ path, contest, saved, set }: Props) {
  const { t } = useTranslation();
  const field = <Name extends keyof typeof kinds>(name: Name) => ({
    name: `${path}.${name}`,
    label: t(`contestRule.${name as keyof typeof kinds}`),
    options: kinds[name],
    value: contest[name],
    disabled: saved?.[name] === contest[name],
  });

  function setAmong(among: Contest["among"]) {
    const prizes = contest.prizes.map((prize) => ({ ...prize, tier: null }));
    set({ among, prizes, ...(among === "LEAGUE" ? { league: newLeague(t), graceHours: 0 } : { league: null }) });
  }

  return (
    <>
      <div className="row inputs">
        <SelectField
          {...field("score")}
          nameOf={(score) => t(`contestScore.${score}`)}
          onChange={(score) => set({ score })}
        />
        <SelectField
          {...field("every")}
          nameOf={(every) => t(`interval.${every}`)}
          onChange={(every) => set({ every })}
        />
        <SelectField {...field("among")} nameOf={(among) => t(`contestScope.${among}`)} onChange={setAmong} />
        {!contest.league && (
          <NumberField
            name={`${path}.graceHours`}
            label={t("program.graceHours")}
            hint={t("program.graceHoursHint")}
            max={168}
            value={contest.graceHours}
            onChange={(graceHours) => set({ graceHours })}
          />
        )}
      </div>
      <p className="definition">{t(saved ? "contestRule.fixed" : "contestRule.willBeFixed")}</p>
    </>
  );
}

function League({ path, contest: { league, prizes }, saved, set }: Props) {
  const { t } = useTranslation();
  if (!league) return null;
  const before = league.tiers;

  /** A prize follows its tier to a new name. */
  const setTiers = (tiers: string[]) => {
    const renamed = (tier: string) => (tiers.length === before.length ? (tiers[before.indexOf(tier)] ?? tier) : tier);
    set({
      league: { ...league, tiers },
      prizes: prizes.map((prize) => ({ ...prize, tier: prize.tier === null ? null : renamed(prize.tier) })),
    });
  };

  return (
    <>
      <p className="definition">{t("program.tiersHint")}</p>
      <NameList
        path={`${path}.league.tiers`}
        limit={20}
        kept={saved?.league?.tiers.length ?? 2}
        label={t("program.tier")}
        addLabel={t("program.addTier")}
        entries={league.tiers}
        onChange={setTiers}
      />
      <div className="row inputs">
        {(["size", "promote", "demote"] as const).map((name) => (
          <NumberField
            key={name}
            name={`${path}.league.${name}`}
            label={t(`program.${name}`)}
            min={name === "size" ? 2 : 0}
            max={100}
            value={league[name]}
            onChange={(value) => set({ league: { ...league, [name]: value } })}
          />
        ))}
      </div>
    </>
  );
}

function Prizes({ path, contest: { prizes, league }, set }: Props) {
  const { t } = useTranslation();

  return (
    <div className="stack sections prizes">
      {prizes.length > 1 && <p className="definition">{t("program.placesHint")}</p>}
      <ListEditor
        layout="rows"
        path={`${path}.prizes`}
        limit={50}
        entries={prizes}
        onChange={(prizes) => set({ prizes })}
        nameOf={(place) => t("program.prize", { place })}
        add={{
          label: t("program.addPrize"),
          entry: { toRank: (prizes.at(-1)?.toRank || 0) + 1, tier: null, reward: pointsReward(100) },
        }}
      >
        {({ toRank, tier, reward }, set, path) => (
          <>
            <NumberField
              name={`${path}.toRank`}
              label={t("program.toRank")}
              min={1}
              max={1000}
              value={toRank}
              onChange={(toRank) => set({ toRank })}
            />
            {league && (
              <SelectField
                name={`${path}.tier`}
                label={t("program.onlyIn")}
                options={uniq(["", ...league.tiers, tier ?? ""])}
                nameOf={(tier) => tier || t("program.everyTier")}
                value={tier ?? ""}
                onChange={(tier) => set({ tier: tier || null })}
              />
            )}
            <RewardFields path={`${path}.reward`} reward={reward} onChange={(reward) => set({ reward })} />
          </>
        )}
      </ListEditor>
    </div>
  );
}
