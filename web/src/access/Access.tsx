import "./access.css";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { live, useApi } from "@/api/hooks";
import { useAbilities, useSession } from "@/app/session";
import { Page } from "@/components/Page";
import { Loaded } from "@/components/states";
import { Audit } from "./Audit";
import { AccessQuery, type Holder, useReach } from "./holders";
import { Keys } from "./Keys";
import { People } from "./People";
import { Revoke } from "./Revoke";

export default function Access() {
  const { t } = useTranslation();
  const { name, role, programs } = useSession().viewer;
  const { manageAccess } = useAbilities();
  const reach = useReach();

  return (
    <Page
      title={t(manageAccess ? "access.title" : "audit.title")}
      subtitle={name === null ? undefined : [name, t(`access.role.${role}`), reach(programs)].join(" · ")}
    >
      {name === null && <p className="notice warm">{t("access.open")}</p>}
      {manageAccess && <PeopleAndKeys />}
      <Audit />
    </Page>
  );
}

function PeopleAndKeys() {
  const query = useApi(AccessQuery, {}, live);
  // The dialog is kept here, since the row that opens it goes away before it has said what happened.
  const [revoking, setRevoking] = useState<Holder>();

  return (
    <Loaded query={query}>
      {({ access }) => (
        <div className="stack">
          <People people={access.filter(({ person }) => person)} onRevoke={setRevoking} />
          <Keys keys={access.filter(({ person }) => !person)} onRevoke={setRevoking} />
          {revoking && <Revoke holder={revoking} onClose={() => setRevoking(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}
