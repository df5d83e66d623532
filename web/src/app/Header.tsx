import { LogOut, Moon, SquareTerminal, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { savedKey, signOut } from "@/api/key";
import { Brand } from "@/components/Brand";
import { IconButton } from "@/components/IconButton";
import { chooseLanguage } from "@/i18n/setup";
import { serverUrl } from "@/server";
import type { Viewer } from "./session";
import { useTheme } from "./theme";

type Props = { viewer?: Viewer; switcher?: ReactNode; navigation?: ReactNode };

export function Header({ viewer, switcher, navigation }: Props) {
  const { t, i18n } = useTranslation();
  const { theme, toggle } = useTheme();
  const other = i18n.language === "en" ? { language: "zh-CN", name: "中文" } : { language: "en", name: "English" };

  return (
    <header className="masthead">
      <div className="masthead-content">
        <Brand />
        {switcher}
        <div className="masthead-tools">
          <a className="button quiet" href={serverUrl("playground")} aria-label={t("app.playground")}>
            <SquareTerminal />
            <span className="wide-only">{t("app.playground")}</span>
          </a>
          <button type="button" className="quiet" lang={other.language} onClick={() => chooseLanguage(other.language)}>
            {other.name}
          </button>
          <IconButton
            icon={theme === "dark" ? Sun : Moon}
            label={t(theme === "dark" ? "app.lightTheme" : "app.darkTheme")}
            onClick={toggle}
          />
          {viewer?.name && <bdi className="viewer wide-only">{viewer.name}</bdi>}
          {viewer && savedKey() && (
            <IconButton icon={LogOut} label={t("app.signOut", { role: t(`role.${viewer.role}`) })} onClick={signOut} />
          )}
        </div>
        {navigation}
      </div>
    </header>
  );
}
