import { print } from "@0no-co/graphql.web";
import { keepPreviousData, QueryClient, useQuery } from "@tanstack/react-query";
import type { TadaDocumentNode } from "gql.tada";
import { watchForOutages } from "./outage";
import { ApiError, request } from "./request";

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
  options?: { refetchInterval?: number; enabled?: boolean } & Partial<typeof keepLast>,
) {
  return useQuery<Data>({
    queryKey: [print(document), variables],
    queryFn: ({ signal }) => request(document, variables, { signal }),
    ...options,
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
