import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type Props = { icon: LucideIcon; label: string } & ComponentProps<"button">;

export function IconButton({ icon: Icon, label, ...button }: Props) {
  return (
    <button type="button" className="quiet icon" aria-label={label} title={label} {...button}>
      <Icon />
    </button>
  );
}
