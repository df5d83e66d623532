import type { en } from "../en";
import { access } from "./access";
import { choices } from "./choices";
import { contests } from "./contests";
import { first } from "./first";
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
  ...contests,
  ...choices,
  ...first,
  ...program,
  ...retention,
  ...rewards,
  ...saving,
  ...segments,
  ...templates,
  ...user,
};
