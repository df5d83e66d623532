import { app } from "./app";
import { figures } from "./figures";
import { leaderboards } from "./leaderboards";
import { overview } from "./overview";

/** All the texts that the first page needs. */
export const first = { ...app, ...figures, ...leaderboards, ...overview };
