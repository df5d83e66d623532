import { print } from "@0no-co/graphql.web";
import { keepPreviousData, QueryClient, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import type { TadaDocumentNode } from "gql.tada";
import { watchForOutages } from "./outage";
import { ApiError, type Page, request } from "./request";

/** For answers that cost the server next to nothing. */
export const live = { refetchInterval: 5_000 };

/** Shows the last answer, dimmed, while the question changes. Only for answers that no label around them describes. */
export const keepLast = { placeholderData: keepPreviousData };

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, so being offline is no reason to wait.
    queries: {
      networkMode: "always",
      staleTime: 10_000,
      refetchInterval: 60_000,
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError),
    },
    mutations: { networkMode: "always" },
  },
});

watchForOutages(queryClient);

type Document<Data, Variables> = TadaDocumentNode<Data, Variables>;

export function useApi<Data, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: { refetchInterval?: number; enabled?: boolean; gcTime?: number } & Partial<typeof keepLast>,
) {
  return useQuery<Data>({
    queryKey: [print(document), variables],
    queryFn: ({ signal }) => request(document, variables, { signal }),
    ...options,
  });
}

/** A list that grows a page at a time. A refresh reads every page that is open, so only the first alone is kept live. */
export function usePages<Node>(
  queryKey: unknown[],
  pageAfter: (cursor: string | null, signal: AbortSignal) => Promise<Page<Node>>,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => pageAfter(pageParam, signal),
    initialPageParam: null as string | null,
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    select: ({ pages }) => pages.flatMap(({ nodes }) => nodes),
    refetchInterval: ({ state }) => state.data?.pages.length === 1 && live.refetchInterval,
  });
}

/** Puts what a change returned in the place of a query's answer, so that it shows even if the connection then drops. */
export function updateAnswer<Data, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
  update: (answer: NoInfer<Data> | undefined) => NoInfer<Data> | undefined,
) {
  queryClient.setQueryData<Data>([print(document), variables], update);
}
