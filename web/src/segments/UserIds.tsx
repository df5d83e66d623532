import { useTranslation } from "react-i18next";
import { allPages, type Page } from "@/api/request";
import { FileButton } from "@/components/Download";
import { UserLink } from "@/components/UserLink";
import { useFormat } from "@/i18n/format";

/** How many ids are on screen. */
export const preview = 18;

/** A list of users that can be fetched whole, in the largest pages that the API gives. */
export type IdList = { name: string; page: (paging: { first: number; after: string | null }) => Promise<Page<string>> };

const allIds = ({ page }: IdList) => allPages((after) => page({ first: 10_000, after }));

export const idCsv = (list: IdList) => ({
  name: list.name,
  rows: async () => (await allIds(list)).map((id) => ({ user_id: id })),
});

/** A CSV guards an id such as +8613800138000 from spreadsheets, which changes it. This file has each id as it is. */
const idLines = async (list: IdList) =>
  new Blob(
    (await allIds(list)).map((id) => `${id}\n`),
    { type: "text/plain" },
  );

type Props = { count: number; note: string; ids: string[]; list: IdList };

export function UserIds({ count, note, ids, list }: Props) {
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
      <div className="row apart">
        <p className="definition">{count > ids.length && t("segments.more", { count: count - ids.length })}</p>
        <FileButton label={t("segments.plainIds")} file={`${list.name}.txt`} content={() => idLines(list)}>
          {t("segments.plainIds")}
        </FileButton>
      </div>
    </>
  );
}
