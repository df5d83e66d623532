import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useAbilities, useSession } from "./session";
import { useView } from "./view";

const pages = [
  { name: "overview", path: "/" },
  { name: "retention", path: "/retention" },
  { name: "rewards", path: "/rewards" },
  { name: "leaderboards", path: "/leaderboards" },
  { name: "contests", path: "/contests" },
  { name: "segments", path: "/segments" },
  { name: "user", path: "/user" },
  { name: "program", path: "/program" },
  { name: "access", path: "/access" },
] as const;

/** `/program/new` belongs to `/program`. */
function useSection() {
  const [path] = useLocation();
  return `/${path.split("/")[1]}`;
}

export function Navigation() {
  const { t } = useTranslation();
  const view = useView();
  const section = useSection();
  const { manageAccess } = useAbilities();

  return (
    <nav className="tabs" aria-label={t("app.pages")}>
      {pages.map(({ name, path }) => (
        <Link key={name} href={view.link(path)} aria-current={path === section ? "page" : undefined}>
          {t(name === "access" && !manageAccess ? "tab.audit" : `tab.${name}`)}
        </Link>
      ))}
    </nav>
  );
}

export function ProgramSwitcher() {
  const { t } = useTranslation();
  const { programs, program } = useSession();
  const [, navigate] = useLocation();
  const view = useView();
  const section = useSection();

  return (
    <div className="switcher">
      <select
        aria-label={t("app.switcher")}
        value={program.id}
        onChange={(event) => navigate(view.link(section, { program: event.target.value, tag: null }))}
      >
        {programs.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {program.sample && <span className="badge warm">{t("app.sample")}</span>}
    </div>
  );
}
