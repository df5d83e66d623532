import "./user.css";
import { useTranslation } from "react-i18next";
import { useApi } from "@/api/hooks";
import { useAbilities, useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/states";
import { TopStreaks } from "@/components/TopStreaks";
import { UserSearch } from "@/components/UserSearch";
import { Calendar, useYear } from "./Calendar";
import { isUnknown, type Profile, ProfileQuery } from "./profile";
import { Ranks } from "./Ranks";
import { Summary } from "./Summary";
import { Support } from "./Support";

export default function User() {
  const { t } = useTranslation();
  const { leaderboards } = useProgram();
  const view = useView();
  const userId = view.get("id");

  return (
    <Page
      title={t("user.title")}
      subtitle={t("user.subtitle")}
      controls={<UserSearch label={t("user.lookUp")} userId={userId} onSearch={(id) => view.set({ id, year: null })} />}
    >
      {userId ? (
        <LookUp key={userId} userId={userId} />
      ) : (
        <>
          <div className="card">
            <Empty>{t("user.prompt")}</Empty>
          </div>
          {leaderboards.includes("CURRENT_STREAK") && <TopStreaks />}
        </>
      )}
    </Page>
  );
}

function LookUp({ userId }: { userId: string }) {
  const { t } = useTranslation();
  const query = useApi(ProfileQuery, { program: useProgram().id, userId });

  return (
    <Loaded query={query}>
      {({ user }) =>
        isUnknown(user) ? (
          <div className="card">
            <Empty>{t("user.unknown", { userId })}</Empty>
          </div>
        ) : (
          <Details user={user} />
        )
      }
    </Loaded>
  );
}

function Details({ user }: { user: Profile }) {
  const { supportUsers } = useAbilities();
  const { leaderboards } = useProgram();
  const year = useYear(user);
  const missed = year.days.filter(({ state }) => state === "MISSED").map(({ date }) => date);

  return (
    <div className="stack">
      <Summary user={user} />
      <Calendar year={year} />
      <div className="columns">
        {leaderboards.length > 0 && <Ranks userId={user.userId} />}
        {supportUsers && <Support user={user} missed={missed.toReversed()} />}
      </div>
    </div>
  );
}
