import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { type Csv, Download } from "./Download";
import { Empty, Loaded } from "./states";

type Heading = { title: string; definition: string; controls?: ReactNode };

export function Panel({ title, definition, controls, children }: Heading & { children: ReactNode }) {
  const id = useId();
  return (
    <section className="card panel" aria-labelledby={id}>
      <div className="panel-head">
        <h2 id={id}>{title}</h2>
        <div className="row">{controls}</div>
        <p className="definition">{definition}</p>
      </div>
      {children}
    </section>
  );
}

type DataProps<Data> = Heading & {
  query: UseQueryResult<Data>;
  /** Stays above the answer in every state. */
  filter?: ReactNode;
  /** What to say instead, if there is nothing to show. */
  empty?: (data: Data) => string | false;
  csv: (data: Data) => Csv;
  children: (data: Data) => ReactNode;
};

/** A chart or table, with its definition, its download, and its loading, empty and error states. */
export function DataPanel<Data>({ query, filter, empty, csv, controls, children, ...heading }: DataProps<Data>) {
  const downloadable = query.isSuccess && !empty?.(query.data);
  return (
    <Panel
      {...heading}
      controls={
        <>
          {controls}
          {downloadable && <Download {...csv(query.data)} disabled={query.isPlaceholderData} />}
        </>
      }
    >
      {filter}
      <Loaded query={query}>
        {(data) => {
          const nothing = empty?.(data);
          return nothing ? <Empty>{nothing}</Empty> : children(data);
        }}
      </Loaded>
    </Panel>
  );
}
