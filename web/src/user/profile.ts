import { useChange } from "@/api/change";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { updateAnswer } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";

export const ProfileFragment = graphql(`
  fragment Profile on User {
    userId displayName timeZone hasRecord hidden locked suspended tags group
    today checkedInToday amountToday goalToday restDaysLeft firstCheckInOn firstDayUnknown lastCheckInAt totalDays
    points freezes makeUpsLeft makeUpCards excused { from to } expiringPoints { lastDay points }
    days: streak(unit: DAY) { current longest expiresAt }
    weeks: streak(unit: WEEK) { current longest }
    months: streak(unit: MONTH) { current longest }
  }
`);

export const ProfileQuery = graphql(
  "query Profile($program: ID!, $userId: ID!) { user(program: $program, userId: $userId) { ...Profile } }",
  [ProfileFragment],
);

export type Profile = ResultOf<typeof ProfileFragment>;

/** What a mutation needs: whom it is for, and ways to read them afresh and to put the user that it returns on screen. */
export function useTarget({ userId }: Profile) {
  const target = { program: useProgram().id, userId };
  return {
    target,
    read: () => request(ProfileQuery, target),
    show: ({ user }: { user: Profile }) => updateAnswer(ProfileQuery, target, () => ({ user })),
  };
}

const UpdateMutation = graphql(
  "mutation UpdateUser($input: UpdateUserInput!) { updateUser(input: $input) { user { ...Profile } } }",
  [ProfileFragment],
);

function holds(user: Profile, input: Schema<"UpdateUserInput">) {
  return (
    (["hidden", "locked", "suspended", "group"] as const).every(
      (name) => input[name] === undefined || input[name] === user[name],
    ) &&
    (input.addTags ?? []).every((tag) => user.tags.includes(tag)) &&
    !input.removeTags?.some((tag) => user.tags.includes(tag))
  );
}

export function useUpdateUser(user: Profile) {
  const { read, show } = useTarget(user);
  return useChange(UpdateMutation, {
    async recover({ input }) {
      const updateUser = await read();
      return holds(updateUser.user, input) ? { updateUser } : undefined;
    },
    onSuccess: ({ updateUser }) => show(updateUser),
  });
}
