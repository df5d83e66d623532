import { graphql, type ResultOf } from "@/api/graphql";

export const ProfileQuery = graphql(`
  query Profile($program: ID!, $userId: ID!) {
    user(program: $program, userId: $userId) {
      userId displayName timeZone hidden
      today checkedInToday firstCheckInOn firstDayUnknown lastCheckInAt totalDays
      points freezes makeUpsLeft
      days: streak(unit: DAY) { current longest expiresAt }
      weeks: streak(unit: WEEK) { current longest }
      months: streak(unit: MONTH) { current longest }
    }
  }
`);

export type Profile = ResultOf<typeof ProfileQuery>["user"];

/** The API reads an id that it has never seen as an empty user. */
export function isUnknown(user: Profile) {
  return !(user.firstCheckInOn || user.displayName || user.hidden || user.points || user.freezes);
}
