import { Search } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql, type ResultOf } from "@/api/graphql";
import { usePages } from "@/api/hooks";
import { allPages, request } from "@/api/request";
import { useSession } from "@/app/session";
import { useTrimming, useView } from "@/app/view";
import { useAuditWords } from "@/components/audit";
import { csvName } from "@/components/csv";
import { DataPanel } from "@/components/Panel";
import { More } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { Detail } from "./Detail";
import { useProgramName } from "./holders";

const AuditQuery = graphql(`
  query Audit($program: ID, $actor: String, $userId: ID, $first: Int!, $after: String) {
    audit(program: $program, actor: $actor, userId: $userId, first: $first, after: $after) {
      nodes { at actor action program userId detail }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

type Entry = ResultOf<typeof AuditQuery>["audit"]["nodes"][number];

type Filter = { program: string | null; actor: string | null; userId: string | null };

const readPage = async (filter: Filter, first: number, after: string | null, signal?: AbortSignal) =>
  (await request(AuditQuery, { ...filter, first, after }, { signal })).audit;

async function allRows(filter: Filter) {
  const entries = await allPages((after) => readPage(filter, 100, after));
  return entries.map(({ userId, detail, ...entry }) => ({ ...entry, user_id: userId, detail }));
}

export function Audit() {
  const { t } = useTranslation();
  const { program, programs } = useSession();
  const view = useView();
  const ids = programs.map(({ id }) => id);
  const filter = { program: view.oneOf("in", ids) ?? null, actor: view.get("actor"), userId: view.get("user") };
  const query = usePages(["audit", filter], (after, signal) => readPage(filter, 25, after, signal));
  // A page can be empty while older ones are not.
  const nothing = query.data?.length === 0 && !query.hasNextPage;
  useTrimming("user", nothing);

  return (
    <DataPanel
      title={t("audit.changes")}
      definition={t("audit.definition", { timeZone: program.timeZone })}
      query={query}
      filter={<Filters {...filter} />}
      empty={() => nothing && t(Object.values(filter).some(Boolean) ? "audit.noMatch" : "audit.none")}
      csv={() => ({
        name: csvName("audit", filter.program ?? "all-programs", filter.actor, filter.userId),
        rows: () => allRows(filter),
      })}
    >
      {(entries) => (
        <>
          <ol className="audit">
            {entries.map((entry, index) => (
              <Row key={`${entry.at} ${index}`} entry={entry} />
            ))}
          </ol>
          <More query={query} label={t("audit.older")} />
        </>
      )}
    </DataPanel>
  );
}

function Filters({ program, actor, userId }: Filter) {
  const { t } = useTranslation();
  const { programs } = useSession();
  const nameOf = useProgramName();
  const view = useView();

  function search(form: FormData) {
    view.set({ actor: String(form.get("actor")).trim() || null, user: String(form.get("user")) || null });
  }
  const box = (name: string, label: string, value: string | null) => (
    <input name={name} type="search" aria-label={label} placeholder={label} defaultValue={value ?? ""} />
  );

  return (
    <div className="row audit-filters">
      <select
        aria-label={t("audit.program")}
        value={program ?? ""}
        onChange={({ target }) => view.set({ in: target.value || null })}
      >
        <option value="">{t("audit.allPrograms")}</option>
        {programs.map(({ id }) => (
          <option key={id} value={id}>
            {nameOf(id)}
          </option>
        ))}
      </select>
      <form className="row" action={search}>
        {box("actor", t("audit.actor"), actor)}
        {box("user", t("user.id"), userId)}
        <button type="submit">
          <Search />
          {t("audit.filter")}
        </button>
      </form>
    </div>
  );
}

function Row({ entry: { at, actor, action, program, userId, detail } }: { entry: Entry }) {
  const format = useFormat();
  const words = useAuditWords();
  const { timeZone } = useSession().program;
  const nameOf = useProgramName();
  const view = useView();

  return (
    <li>
      <time className="muted" dateTime={at}>
        {format.instant(at, timeZone)}
      </time>
      <div>
        <p className="row">
          <bdi>{actor}</bdi>
          <b>{words.action(action)}</b>
          {userId !== null && (
            <Link href={view.link("/user", { program, id: userId, tag: null })}>
              <bdi>{userId}</bdi>
            </Link>
          )}
          {program !== null && <bdi className="badge">{nameOf(program)}</bdi>}
        </p>
        <Detail detail={detail} />
      </div>
    </li>
  );
}
