import "./user.css";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { live, useApi } from "@/api/hooks";
import { outageIn } from "@/api/outage";
import { useAbilities, useProgram } from "@/app/session";
import { useTrimming, useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Empty, Loaded, Outcome } from "@/components/states";
import { TopStreaks } from "@/components/TopStreaks";
import { UserSearch } from "@/components/UserSearch";
import { Calendar } from "./Calendar";
import { History } from "./History";
import { Placings } from "./Placings";
import { type Profile, ProfileQuery } from "./profile";
import { Ranks } from "./Ranks";
import { StaffActions } from "./StaffActions";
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
  // The user's day can end at another time than the program's, and they may check in while support watches.
  const query = useApi(ProfileQuery, { program: useProgram().id, userId }, live);
  // Whatever was read before the erasure is not shown again.
  const [erasedAt, setErasedAt] = useState(0);
  const absent = query.data ? !query.data.user.hasRecord : query.error && !outageIn(query.error);
  useTrimming("id", Boolean(absent));

  if (erasedAt > 0 && (absent || query.dataUpdatedAt <= erasedAt)) {
    return <Outcome message={t("support.erased", { userId })} />;
  }

  return (
    <Loaded query={query}>
      {({ user }) =>
        absent ? (
          <div className="card">
            <Empty>{t("user.unknown", { userId })}</Empty>
          </div>
        ) : (
          <Details user={user} onErased={() => setErasedAt(Date.now())} />
        )
      }
    </Loaded>
  );
}

function Details({ user, onErased }: { user: Profile; onErased: () => void }) {
  const { supportUsers } = useAbilities();
  const { leaderboards } = useProgram();

  return (
    <div className="stack">
      <Summary user={user} />
      <Calendar user={user} />
      <div className="columns">
        {supportUsers && <Support user={user} onErased={onErased} />}
        {leaderboards.length > 0 && <Ranks userId={user.userId} />}
      </div>
      <Placings userId={user.userId} />
      <History user={user} />
      <StaffActions user={user} />
    </div>
  );
}
