import { graphql } from "@/api/graphql";
import { hasCode, request } from "@/api/request";

export const isRefusal = (error: unknown) => hasCode(error, "UNAUTHENTICATED") || hasCode(error, "FORBIDDEN");

const RoleQuery = graphql("query Role { viewer { role } }");

/** Why the dashboard is closed to a key: the server does not know it, or it has one of these roles. */
export async function whyRefused(key: string) {
  try {
    const { role } = (await request(RoleQuery, {}, { key })).viewer;
    return role === "USER" || role === "SCANNER" || role === "DISPLAY" ? role : null;
  } catch (error) {
    if (isRefusal(error)) return "unknown";
    throw error;
  }
}
