import "./app.css";
import { lazy, Suspense, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link, Route, Switch, useLocation } from "wouter";
import { Empty, Failure, Loading } from "@/components/states";
import { Overview } from "@/overview/Overview";
import { Header } from "./Header";
import { Navigation, ProgramSwitcher } from "./Navigation";
import { SignIn } from "./SignIn";
import { SessionContext, useSessionQuery } from "./session";
import { useView } from "./view";

const Retention = lazy(() => import("@/retention/Retention"));
const Leaderboards = lazy(() => import("@/leaderboards/Leaderboards"));
const Segments = lazy(() => import("@/segments/Segments"));
const User = lazy(() => import("@/user/User"));
const Program = lazy(() => import("@/program/Program"));
const NewProgram = lazy(() => import("@/program/NewProgram"));

export function App() {
  const { t } = useTranslation();
  const { data, error, refetch } = useSessionQuery();
  const id = useView().get("program") ?? "default";
  const program = data?.programs.find((program) => program.id === id);

  if (data && program) {
    return (
      <SessionContext value={{ role: data.viewer.role, programs: data.programs, program }}>
        <Header role={data.viewer.role} switcher={<ProgramSwitcher />} navigation={<Navigation />} />
        <main key={program.id}>
          <Pages />
        </main>
      </SessionContext>
    );
  }

  function obstacle() {
    if (data === null) return <SignIn />;
    if (error) return <Failure error={error} onRetry={refetch} />;
    if (!data) return <Loading />;
    return (
      <Empty>
        {t("app.noProgram", { id })} <Link href="/">{t("app.openDefault")}</Link>
      </Empty>
    );
  }
  return (
    <>
      <Header />
      <main>{obstacle()}</main>
    </>
  );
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
        <Route path="/leaderboards" component={Leaderboards} />
        <Route path="/segments" component={Segments} />
        <Route path="/user" component={User} />
        <Route path="/program" component={Program} />
        <Route path="/program/new" component={NewProgram} />
      </Switch>
    </Suspense>
  );
}
