import { print } from "@0no-co/graphql.web";
import { useQuery } from "@tanstack/react-query";
import type { TadaDocumentNode } from "gql.tada";
import { request } from "@/api/request";
import type { Tag } from "@/app/tags";

/** The `where` of `analytics` that narrows it to a tag. */
export const whereTag = (tag: Tag) => (tag === null ? null : { tag });

/** Reads the same figures for each tag. The document passes its `$where` to `analytics`. */
export function useFiguresByTag<Analytics, Variables>(
  document: TadaDocumentNode<{ analytics: Analytics }, Variables>,
  variables: NoInfer<Variables>,
  tags: Tag[],
  options?: { refetchInterval: number },
) {
  return useQuery({
    queryKey: [print(document), variables, tags],
    queryFn: ({ signal }) =>
      Promise.all(
        tags.map(async (tag) => {
          const { analytics } = await request(document, { ...variables, where: whereTag(tag) }, { signal });
          return { ...analytics, tag };
        }),
      ),
    ...options,
  });
}

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
