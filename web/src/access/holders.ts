import { useTranslation } from "react-i18next";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { request } from "@/api/request";
import { useSession } from "@/app/session";

export const AccessQuery = graphql("query Access { access { name person role programs createdAt } }");

/** A key or a person. */
export type Holder = ResultOf<typeof AccessQuery>["access"][number];

/** What a key or a person may do. With `programs` null, it is in every program. */
export type Grant = { name: string; role: Schema<"Role">; programs: string[] | null };

/** The server keeps an email address with its ASCII letters in lower case. */
const canonical = (name: string) =>
  name.includes("@") ? name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : name;

export const named = (holders: Holder[], name: string) => holders.find((holder) => holder.name === canonical(name));

export const readHolder = async (name: string) => named((await request(AccessQuery, {})).access, name);

const reach = (programs: string[] | null | undefined) => programs?.toSorted().join();

export const mayDoTheSame = (a: Grant | undefined, b: Pick<Schema<"AccessInput">, "role" | "programs">) =>
  a?.role === b.role && reach(a.programs) === reach(b.programs);

/** Names a program, with its id where the name alone could mean another. One that does not exist has only its id. */
export function useProgramName() {
  const { programs } = useSession();
  return (id: string) => {
    const name = programs.find((program) => program.id === id)?.name ?? id;
    return programs.some((other) => other.id !== id && other.name === name) ? `${name} (${id})` : name;
  };
}

export function useReach() {
  const { t } = useTranslation();
  const nameOf = useProgramName();
  return (programs: string[] | null) => programs?.map(nameOf).join(t("program.comma")) ?? t("access.everyProgram");
}
