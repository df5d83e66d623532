import type { ReactNode } from "react";

type Props = { className: string; onSubmit: () => void; children: ReactNode };

/** A form of controlled fields. With React's `action` instead, a submit would reset its selects and checkboxes. */
export function Form({ onSubmit, ...form }: Props) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}
