import { Link } from "wouter";
import { useView } from "@/app/view";

export function UserLink({ userId, displayName }: { userId: string; displayName?: string | null }) {
  return (
    <Link className="user-link" href={useView().link("/user", { id: userId })}>
      <bdi>{displayName ?? userId}</bdi>
      {displayName && <bdi className="muted">{userId}</bdi>}
    </Link>
  );
}
