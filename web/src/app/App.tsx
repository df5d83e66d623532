import "./app.css";
import { type ComponentType, lazy, Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, Route, Switch, useLocation } from "wouter";
import { queryClient } from "@/api/hooks";
import { Empty, Loaded, Loading, Waiting } from "@/components/states";
import { Overview } from "@/overview/Overview";
import { Header } from "./Header";
import { Navigation, ProgramSwitcher } from "./Navigation";
import { CatchingUp, OutageBanner } from "./notices";
import { SignIn } from "./SignIn";
import { type Program as Current, SessionContext, useSessionQuery } from "./session";
import { useView } from "./view";

/** A page whose script is fetched when it is first opened. If that fails, main.tsx reloads once the server answers. */
function onDemand(load: () => Promise<{ default: ComponentType }>) {
  return lazy(() => load().catch(() => ({ default: Waiting })));
}

const Retention = onDemand(() => import("@/retention/Retention"));
const Rewards = onDemand(() => import("@/rewards/Rewards"));
const Leaderboards = onDemand(() => import("@/leaderboards/Leaderboards"));
const Segments = onDemand(() => import("@/segments/Segments"));
const User = onDemand(() => import("@/user/User"));
const Program = onDemand(() => import("@/program/Program"));
const NewProgram = onDemand(() => import("@/program/NewProgram"));

export function App() {
  const { t } = useTranslation();
  const session = useSessionQuery();
  const { data } = session;
  const id = useView().get("program") ?? "default";
  const program = data?.programs.find((program) => program.id === id);
  useRefreshOnChange(program);

  if (data && program) {
    return (
      <SessionContext value={{ role: data.viewer.role, programs: data.programs, program }}>
        <Header role={data.viewer.role} switcher={<ProgramSwitcher />} navigation={<Navigation />} />
        <OutageBanner />
        <main key={program.id}>
          <CatchingUp />
          <Pages />
        </main>
      </SessionContext>
    );
  }

  const noProgram = (
    <Empty>
      {t("app.noProgram", { id })} <Link href="/">{t("app.openDefault")}</Link>
    </Empty>
  );
  return (
    <>
      <Header role={data?.viewer.role} />
      <OutageBanner />
      <main>{data === null ? <SignIn /> : <Loaded query={session}>{() => noProgram}</Loaded>}</main>
    </>
  );
}

/** No earlier answer holds once the program has a new day or new rules, or has caught up with them. */
function useRefreshOnChange(program: Current | undefined) {
  const state = program && [program.today, program.revision, !program.catchUp].join();
  const last = useRef(state);
  useEffect(() => {
    if (last.current && state && last.current !== state) queryClient.invalidateQueries();
    last.current = state;
  }, [state]);
}

/** embed.go lists the same paths. */
function Pages() {
  const [path] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  return (
    <Suspense fallback={<Loading />}>
      <Switch>
        <Route path="/" component={Overview} />
        <Route path="/retention" component={Retention} />
        <Route path="/rewards" component={Rewards} />
        <Route path="/leaderboards" component={Leaderboards} />
        <Route path="/segments" component={Segments} />
        <Route path="/user" component={User} />
        <Route path="/program" component={Program} />
        <Route path="/program/new" component={NewProgram} />
      </Switch>
    </Suspense>
  );
}
