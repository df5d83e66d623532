import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { NotMade, type Progress } from "@/api/change";
import { outageIn, useOutage } from "@/api/outage";
import { hasCode } from "@/api/request";
import { Action } from "./Action";

export function Loading() {
  const { t } = useTranslation();
  return <div className="skeleton" role="status" aria-busy aria-label={t("state.loading")} />;
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

/** Holds the place of what an outage keeps from loading. The banner says what is down. */
export function Waiting() {
  const { t } = useTranslation();
  return <Empty>{t("state.waiting")}</Empty>;
}

export function Problem({ children, actions }: { children: ReactNode; actions?: ReactNode }) {
  return (
    <div role="alert" className="notice bad">
      <CircleAlert />
      <p>{children}</p>
      {actions}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  const { t } = useTranslation();
  const retry = onRetry && (
    <button type="button" onClick={() => onRetry()}>
      {t("state.retry")}
    </button>
  );
  const outage = outageIn(error);
  if (outage) return <Problem actions={retry}>{t(`state.${outage}`)}</Problem>;
  if (hasCode(error, "BAD_USER_INPUT") && error.extensions.reason === "TOO_COSTLY") {
    return <Problem>{t("state.tooMuch")}</Problem>;
  }
  return <Problem actions={retry}>{t("state.refused", { reason: error.message })}</Problem>;
}

/** Says that a change's reply was lost, or why the change was not made. */
export function ChangeNotice({ change: { checking, error } }: { change: Progress }) {
  const { t } = useTranslation();
  if (checking) {
    return (
      <div role="status" className="notice warm">
        <LoaderCircle className="spin" />
        <p>{t("state.checking")}</p>
      </div>
    );
  }
  if (!error) return null;
  return (
    <Problem>{error instanceof NotMade ? t("state.notMade") : t("state.refused", { reason: error.message })}</Problem>
  );
}

export type OutcomeProps = { message: string; refused?: boolean };

/** What came of a change that the server answered. */
export function Outcome({ message, refused }: OutcomeProps) {
  return (
    <p role="status" className={refused ? "notice bad" : "notice good"}>
      {message}
    </p>
  );
}

type LoadedProps<Data> = { query: UseQueryResult<Data>; children: (data: Data) => ReactNode };

/** Shows a query's answer. It stays when a refresh fails, since it may hold a form that someone is filling in. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const outage = useOutage();
  const failure = query.error && !outage && !query.isFetching && (
    <Failure error={query.error} onRetry={query.refetch} />
  );
  if (query.data === undefined) return failure || (outage ? <Waiting /> : <Loading />);
  return (
    <>
      {failure}
      <div className="loaded" aria-busy={query.isPlaceholderData}>
        {children(query.data)}
      </div>
    </>
  );
}

/** Fetches the next page of a list, if there is one. */
export function More({ query, label }: { query: UseInfiniteQueryResult; label: string }) {
  if (!query.hasNextPage) return null;
  return (
    <Action className="small" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {label}
    </Action>
  );
}
