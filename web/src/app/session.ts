import { createContext, use } from "react";
import { graphql, type ResultOf } from "@/api/graphql";

export const SessionQuery = graphql(`
  query Session {
    viewer { role }
    programs { id name timeZone dayStartHour today dayEndsAt sample leaderboards }
  }
`);

type Answer = ResultOf<typeof SessionQuery>;

export type Program = Answer["programs"][number];

type Session = { role: Answer["viewer"]["role"]; programs: Program[]; program: Program };

export const SessionContext = createContext<Session | null>(null);

export function useSession() {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it");
  return session;
}

/** The program on screen. Its `today` is the only one that the dashboard knows: the browser's clock is never read. */
export const useProgram = () => useSession().program;

export function useAbilities() {
  const { role } = useSession();
  return { editPrograms: role === "ADMIN", supportUsers: role === "ADMIN" || role === "SERVER" };
}
