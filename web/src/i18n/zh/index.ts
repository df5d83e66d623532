import type { en } from "../en";
import { access } from "./access";
import { app } from "./app";
import { choices } from "./choices";
import { contests } from "./contests";
import { figures } from "./figures";
import { leaderboards } from "./leaderboards";
import { overview } from "./overview";
import { program } from "./program";
import { retention } from "./retention";
import { rewards } from "./rewards";
import { saving } from "./saving";
import { segments } from "./segments";
import { templates } from "./templates";
import type { Translation } from "./translation";
import { user } from "./user";

export const zh: Translation<typeof en> = {
  ...access,
  ...app,
  ...contests,
  ...choices,
  ...figures,
  ...leaderboards,
  ...overview,
  ...program,
  ...retention,
  ...rewards,
  ...saving,
  ...segments,
  ...templates,
  ...user,
};
