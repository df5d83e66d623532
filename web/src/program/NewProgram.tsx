import "./program.css";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { randomText } from "@/api/key";
import { dayAt } from "@/app/clock";
import { useAbilities } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/states";
import { difference, forgetDraft, useDraft } from "./draft";
import { Preview } from "./Preview";
import { ProgramForm } from "./ProgramForm";
import { type Settings, SettingsFragment } from "./settings";
import { templateNames, templates } from "./templates";

/** The preview needs an id that no program has, whatever is typed in the form. */
const unusedId = randomText().slice(0, 40);

const StartQuery = graphql("query Start { now newProgram { ...Settings } }", [SettingsFragment]);

export default function NewProgram() {
  const { t } = useTranslation();
  const { createPrograms } = useAbilities();
  const template = useView().oneOf("template", templateNames);
  const start = useApi(StartQuery, {});

  function content() {
    if (!createPrograms) return <Empty>{t("access.cannotCreate")}</Empty>;
    if (!template) return <Templates />;
    return (
      <Loaded query={start}>
        {({ now, newProgram }) => (
          <FromTemplate key={template} template={template} now={now} defaults={{ ...newProgram, id: "", name: "" }} />
        )}
      </Loaded>
    );
  }
  return (
    <Page title={t("program.new")} subtitle={t(template ? "program.newSubtitle" : "program.chooseTemplate")}>
      {content()}
    </Page>
  );
}

function Templates() {
  const { t } = useTranslation();
  const view = useView();

  return (
    <div className="templates">
      {templateNames.map((template) => {
        const Icon = templates[template].icon;
        return (
          <Link key={template} className="card" href={view.link("/program/new", { template })}>
            <Icon />
            <h2>{t(`template.${template}.name`)}</h2>
            <p className="definition">{t(`template.${template}.definition`)}</p>
          </Link>
        );
      })}
    </div>
  );
}

type Props = { template: (typeof templateNames)[number]; now: string; defaults: Settings };

function FromTemplate({ template, now, defaults }: Props) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const view = useView();
  // No program's id has a slash.
  const draftName = `new/${template}`;
  // A template's dates follow the zone that is typed into the form, until they are edited themselves.
  const [today, setToday] = useState(dayAt(Date.parse(now), defaults));
  const draft = useDraft(draftName, { ...defaults, ...templates[template].settings(today, t) });
  const todayThere = dayAt(Date.parse(now), draft.settings);
  if (todayThere !== today) setToday(todayThere);

  function open(program: string) {
    forgetDraft(draftName);
    navigate(view.link("/program", { program }));
  }

  return (
    <div className="columns with-aside">
      <ProgramForm draft={draft} before={defaults} onSaved={open} />
      <Preview
        input={{ ...difference(defaults, draft.settings), id: unusedId, name: null }}
        settings={draft.settings}
        today={today}
      />
    </div>
  );
}
