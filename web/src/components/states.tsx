import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ApiError } from "@/api/request";

export function Loading() {
  const { t } = useTranslation();
  return <div className="skeleton" role="status" aria-busy aria-label={t("state.loading")} />;
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  const { t } = useTranslation();
  return (
    <div role="alert" className="notice bad">
      <CircleAlert />
      <p>{error instanceof ApiError ? error.message : t("state.unreachable")}</p>
      {onRetry && (
        <button type="button" onClick={() => onRetry()}>
          {t("state.retry")}
        </button>
      )}
    </div>
  );
}

type LoadedProps<Data> = { query: UseQueryResult<Data>; children: (data: Data) => ReactNode };

/** Shows a query's answer. While the question changes, the last answer stays in place, dimmed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.isError) return <Failure error={query.error} onRetry={query.refetch} />;
  if (query.isPending) return <Loading />;
  return (
    <div className="loaded" aria-busy={query.isPlaceholderData}>
      {children(query.data)}
    </div>
  );
}
