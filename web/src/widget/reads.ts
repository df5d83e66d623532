import type { Schema } from "@/api/graphql";
import type { Day } from "@/app/day";
import type { Client, Token } from "./client";
import {
  type GiftState,
  giftStates,
  LobbyBoard,
  type Program,
  type User,
  UserBoard,
  UserContest,
  UserScreen,
  Viewer,
} from "./operations";

export type Settings = {
  program: string;
  token?: Token;
  userId?: string;
  parts: string[];
  ranking: string;
  ownGroup: boolean;
  contest?: string;
};

export type Gift = Program["gifts"][number] & GiftState;

/** What one user sees, but for the board and the contest, which are slower to read and which the rest can do without. */
export type Screen = { program: Program; user: User; gifts: Gift[] };

export type Entry = {
  rank: number;
  score: number;
  userId: string;
  isMe: boolean;
  displayName: string | null;
  timeOfDay?: string | null;
};

export type Board = {
  by: Schema<"Ranking">;
  group: string | null;
  entries: Entry[];
};

const datedRankings = ["EARLIEST", "WEEK_DAYS", "WEEK_AMOUNT", "MONTH_DAYS"];

/** Also returns the server's time. A null `month` is the one that holds today. */
export async function readScreen(client: Client, settings: Settings, month: Day | null) {
  const variables = { program: settings.program, userId: settings.userId || null, month };
  const { now, program, user } = await client.call(UserScreen, variables);
  const gifts = settings.parts.includes("gifts") ? await readGifts(client, program, user) : [];
  return { now: Date.parse(now), screen: { program, user, gifts } };
}

async function readGifts(client: Client, program: Program, { userId, tags }: User): Promise<Gift[]> {
  const gifts = program.gifts.filter(({ tag }) => !tag || tags.includes(tag));
  if (gifts.length === 0 || !program.userMay.includes("CLAIM")) return [];
  const keys = gifts.map(({ key }) => key);
  const named = Object.fromEntries(keys.map((key, index) => [`gift${index}`, key]));
  const { user } = await client.call(giftStates(keys), { program: program.id, userId, ...named });
  return gifts.map((gift, index) => ({
    ...gift,
    claimStatus: user[`status${index}`] ?? "CLOSED",
    nextClaimAt: user[`next${index}`] ?? null,
  }));
}

/** The ranking of the board that the user is shown, if any is. */
export function rankingOf({ parts, ranking, ownGroup }: Settings, { program, user }: Screen) {
  if (!parts.includes("board") || (ownGroup && !user.group)) return;
  return (ownGroup ? program.groupLeaderboards : program.leaderboards).find((on) => on === ranking);
}

export async function readBoard(client: Client, settings: Settings, screen: Screen): Promise<Board | undefined> {
  const { program, user } = screen;
  const by = rankingOf(settings, screen);
  if (!by) return;
  const { leaderboard } = await client.call(UserBoard, {
    program: program.id,
    userId: user.userId,
    by,
    // Entries are filed under the user's date, which may not be the program's.
    date: datedRankings.includes(by) ? user.today : null,
    group: settings.ownGroup ? user.group : null,
  });
  return { ...leaderboard, entries: entriesFor(user, leaderboard) };
}

/** The top entries, and the user's own below them if it is not among them. */
function entriesFor(user: User, { entries, entry }: { entries: { nodes: Entry[] }; entry: Entry | null }): Entry[] {
  // The server sets `isMe` for a token, but not for `user-id`.
  const isMe = (other: Entry) => other.isMe || other.userId === user.userId;
  const shown = entry && !entries.nodes.some(isMe) ? [...entries.nodes, entry] : entries.nodes;
  return shown.map((other) => (isMe(other) ? { ...other, isMe: true } : other));
}

/** The contest that the user is shown: the one that is named, or else the first that they can take part in. */
export function contestOf({ parts, contest }: Settings, { program, user }: Screen) {
  if (!parts.includes("contest")) return;
  return program.contests.find(({ key, among }) => (!contest || key === contest) && (among !== "GROUP" || user.group));
}

export async function readContest(client: Client, settings: Settings, screen: Screen) {
  const { program, user } = screen;
  const rules = contestOf(settings, screen);
  if (!rules) return;
  // A league's table is read whole, since one of its zones is at the bottom.
  const variables = { program: program.id, userId: user.userId, contest: rules.key, first: rules.league ? 100 : 5 };
  const { standings, user: own } = await client.call(UserContest, variables);
  return { rules, ...own, standings, entries: standings ? entriesFor(user, standings) : [] };
}

/** A contest as one user sees it. */
export type Race = NonNullable<Awaited<ReturnType<typeof readContest>>>;

/** A lobby screen shows only a board, with a key that stands for no user. Returns nothing for any other screen. */
export async function readLobby(client: Client, settings: Settings): Promise<Board | undefined> {
  if (settings.userId || settings.parts.join() !== "board") return;
  if ((await client.call(Viewer, {})).viewer.userId) return;
  const by = settings.ranking as Board["by"];
  const { leaderboard } = await client.call(LobbyBoard, { program: settings.program, by });
  return { ...leaderboard, entries: leaderboard.entries.nodes };
}
