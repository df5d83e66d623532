import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { loginUrl } from "@/api/arrival";
import { graphql, type ResultOf } from "@/api/graphql";
import { live, queryClient } from "@/api/hooks";
import { savedKey, signOut } from "@/api/key";
import { heartbeatKey } from "@/api/outage";
import { timeLimits } from "@/api/post";
import { hasCode, request } from "@/api/request";
import { isRefusal } from "./refusal";

export const ProgramFragment = graphql(`
  fragment Program on Program {
    id name revision timeZone dayStartHour weekStart today dayEndsAt sample
    leaderboards groupLeaderboards tags dailyGoal restDaysPerWeek categories historyLength makeUp { beforeStart } catchUp { done total }
  }
`);

const SessionQuery = graphql("query Session { viewer { role name programs } programs { ...Program } }", [
  ProgramFragment,
]);

async function readSession(signal: AbortSignal) {
  const ask = (key: string) => request(SessionQuery, {}, { key, signal, timeLimit: timeLimits.heartbeat });
  const key = savedKey();
  try {
    return await ask(key);
  } catch (error) {
    if (!key || !hasCode(error, "UNAUTHENTICATED")) throw error;
  }
  // A server that asks for no key still refuses one that it does not know, such as an earlier server's on this port.
  const answer = await ask("");
  signOut();
  return answer;
}

/** Follows the server's programs and their days. The answer is null while the viewer has to sign in. */
export function useSessionQuery() {
  return useQuery({
    queryKey: heartbeatKey,
    queryFn: ({ signal }) => readSession(signal).catch((error) => (isRefusal(error) ? null : Promise.reject(error))),
    retry: false,
    refetchInterval: ({ state }) => (state.data !== null || state.error !== null) && live.refetchInterval,
  });
}

/** Where single sign-on starts. It is null on a server without it, and undefined until that is known. */
export const useLoginUrl = () => useQuery({ queryKey: ["login"], queryFn: loginUrl }).data;

type Answer = ResultOf<typeof SessionQuery>;

export type Viewer = Answer["viewer"];

export type Program = Answer["programs"][number];

/** Shows a program as a change returned it, without waiting for the next heartbeat. */
export function updateSession(program: Program) {
  queryClient.setQueryData<Answer>(heartbeatKey, (answer) => {
    if (!answer) return answer;
    const index = answer.programs.findIndex(({ id }) => id === program.id);
    return { ...answer, programs: index < 0 ? [...answer.programs, program] : answer.programs.with(index, program) };
  });
}

type Session = { viewer: Viewer; programs: Program[]; program: Program };

export const SessionContext = createContext<Session | null>(null);

export function useSession() {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it");
  return session;
}

/** The program on screen. Its `today` is the only one that the dashboard knows: the browser's clock is never read. */
export const useProgram = () => useSession().program;

export function useAbilities() {
  const { role, programs } = useSession().viewer;
  const adminOfAll = role === "ADMIN" && programs === null;
  return {
    supportUsers: role === "ADMIN" || role === "SERVER",
    editPrograms: role === "ADMIN",
    createPrograms: adminOfAll,
    manageAccess: adminOfAll,
  };
}
