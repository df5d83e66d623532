import type { en } from "../en";
import { access } from "./access";
import { app } from "./app";
import { contests } from "./contests";
import { figures } from "./figures";
import { leaderboards } from "./leaderboards";
import { overview } from "./overview";
import { program } from "./program";
import { retention } from "./retention";
import { rewards } from "./rewards";
import { segments } from "./segments";
import type { Translation } from "./translation";
import { user } from "./user";

export const zh: Translation<typeof en> = {
  ...access,
  ...app,
  ...contests,
  ...figures,
  ...leaderboards,
  ...overview,
  ...program,
  ...retention,
  ...rewards,
  ...segments,
  ...user,
};
