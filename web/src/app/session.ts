import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { graphql, type ResultOf } from "@/api/graphql";
import { live, queryClient } from "@/api/hooks";
import { heartbeatKey } from "@/api/outage";
import { timeLimits } from "@/api/post";
import { ApiError, request } from "@/api/request";

export const ProgramFragment = graphql(`
  fragment Program on Program {
    id name revision timeZone dayStartHour weekStart today dayEndsAt sample
    leaderboards groupLeaderboards tags dailyGoal restDaysPerWeek categories historyLength makeUp { beforeStart } catchUp { done total }
  }
`);

export const SessionQuery = graphql("query Session { viewer { role } programs { ...Program } }", [ProgramFragment]);

/** Why the server turned the key away, if that is what the error is. */
export function refusalIn(error: unknown) {
  const code = error instanceof ApiError && error.code;
  return code === "UNAUTHENTICATED" || code === "FORBIDDEN" ? code : undefined;
}

/** Follows the server's programs and their days. The answer is null while the viewer has to sign in. */
export function useSessionQuery() {
  return useQuery({
    queryKey: heartbeatKey,
    queryFn: ({ signal }) =>
      request(SessionQuery, {}, { signal, timeLimit: timeLimits.heartbeat }).catch((error) =>
        refusalIn(error) ? null : Promise.reject(error),
      ),
    retry: false,
    refetchInterval: ({ state }) => (state.data !== null || state.error !== null) && live.refetchInterval,
  });
}

type Answer = ResultOf<typeof SessionQuery>;

export type Program = Answer["programs"][number];

/** Shows a program as a change returned it, without waiting for the next heartbeat. */
export function updateSession(program: Program) {
  queryClient.setQueryData<Answer>(heartbeatKey, (answer) => {
    if (!answer) return answer;
    const index = answer.programs.findIndex(({ id }) => id === program.id);
    return { ...answer, programs: index < 0 ? [...answer.programs, program] : answer.programs.with(index, program) };
  });
}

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
