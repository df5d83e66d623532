import type { ReactNode } from "react";

type Props = { label: string; className?: string; children: ReactNode };

/** Holds what may be wider than a phone. */
export function Scroller({ label, className = "", children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it only once it has the focus
    <figure className={`scroller ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </figure>
  );
}
