import "./app.css";
import { type ComponentType, lazy, Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, Route, Switch, useLocation } from "wouter";
import { queryClient } from "@/api/hooks";
import { Empty, Loaded, Loading, Waiting } from "@/components/states";
import { addAllTexts } from "@/i18n/setup";
import { Overview } from "@/overview/Overview";
import { Header } from "./Header";
import { Navigation, ProgramSwitcher } from "./Navigation";
import { CatchingUp, OutageBanner } from "./notices";
import { SignIn } from "./SignIn";
import { type Program as Current, SessionContext, useSessionQuery, type Viewer } from "./session";
import { useView } from "./view";

/** A page whose script and texts are fetched when it is first opened. If that fails, main.tsx reloads once the server answers. */
function onDemand(load: () => Promise<{ default: ComponentType }>) {
  return lazy(() =>
    Promise.all([load(), addAllTexts()]).then(
      ([page]) => page,
      () => ({ default: Waiting }),
    ),
  );
}

const Retention = onDemand(() => import("@/retention/Retention"));
const Rewards = onDemand(() => import("@/rewards/Rewards"));
const Leaderboards = onDemand(() => import("@/leaderboards/Leaderboards"));
const Contests = onDemand(() => import("@/contests/Contests"));
const Segments = onDemand(() => import("@/segments/Segments"));
const User = onDemand(() => import("@/user/User"));
const Program = onDemand(() => import("@/program/Program"));
const NewProgram = onDemand(() => import("@/program/NewProgram"));
const Access = onDemand(() => import("@/access/Access"));

export function App() {
  const session = useSessionQuery();
  const { data } = session;
  const id = useView().get("program");
  const named = (id: string) => data?.programs.find((program) => program.id === id);
  const program = id === null ? (named("default") ?? data?.programs[0]) : named(id);
  useRefreshOnChange(program);

  if (data && program) {
    return (
      <SessionContext value={{ ...data, program }}>
        <Header viewer={data.viewer} switcher={<ProgramSwitcher />} navigation={<Navigation />} />
        <OutageBanner />
        <main key={program.id}>
          <CatchingUp />
          <Pages />
        </main>
      </SessionContext>
    );
  }

  return (
    <>
      <Header viewer={data?.viewer} />
      <OutageBanner />
      <main>
        {data === null ? (
          <SignIn />
        ) : (
          <Loaded query={session}>{() => data && <NoProgram id={id} viewer={data.viewer} />}</Loaded>
        )}
      </main>
    </>
  );
}

/** Someone with a list of programs cannot tell whether one outside it exists. */
function NoProgram({ id, viewer: { programs } }: { id: string | null; viewer: Viewer }) {
  const { t } = useTranslation();
  if (id === null) return <Empty>{t("app.noneYet", { ids: (programs ?? []).join(", ") })}</Empty>;
  return (
    <Empty>
      {t(programs && !programs.includes(id) ? "app.notYours" : "app.noProgram", { id })}{" "}
      <Link href="/">{t(programs ? "app.openYours" : "app.openDefault")}</Link>
    </Empty>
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
        <Route path="/contests" component={Contests} />
        <Route path="/segments" component={Segments} />
        <Route path="/user" component={User} />
        <Route path="/program" component={Program} />
        <Route path="/program/new" component={NewProgram} />
        <Route path="/access" component={Access} />
      </Switch>
    </Suspense>
  );
}
