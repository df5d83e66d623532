import { useTranslation } from "react-i18next";
import { allPages, type Page } from "@/api/request";
import { UserLink } from "@/components/UserLink";
import { useFormat } from "@/i18n/format";

/** How many ids are on screen. */
export const preview = 18;

/** Every id as a row for CSV, fetched in the largest pages that the API gives. */
export async function idRows(page: (paging: { first: number; after: string | null }) => Promise<Page<string>>) {
  const ids = await allPages((after) => page({ first: 10_000, after }));
  return ids.map((id) => ({ user_id: id }));
}

export function UserIds({ count, note, ids }: { count: number; note: string; ids: string[] }) {
  const { t } = useTranslation();
  const format = useFormat();

  return (
    <>
      <p className="tally" role="status">
        <strong className="stat-value">{format.number(count)}</strong> <span className="muted">{note}</span>
      </p>
      <ul className="ids">
        {ids.map((id) => (
          <li key={id}>
            <UserLink userId={id} />
          </li>
        ))}
      </ul>
      {count > ids.length && <p className="definition">{t("segments.more", { count: count - ids.length })}</p>}
    </>
  );
}
