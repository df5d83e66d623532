import type { ReactNode } from "react";

type Props = { title: string; subtitle?: string; controls?: ReactNode; children: ReactNode };

export function Page({ title, subtitle, controls, children }: Props) {
  return (
    <>
      <title>{`${title} · Daymark`}</title>
      <div className="page-head">
        <div>
          <h1>{title}</h1>
          {subtitle && <p className="muted">{subtitle}</p>}
        </div>
        {controls && <div className="row">{controls}</div>}
      </div>
      {children}
    </>
  );
}
