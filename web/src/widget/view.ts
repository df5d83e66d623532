import type { Day } from "@/app/day";
import type { Action } from "./actions";
import type { Text } from "./en";
import type { Program } from "./operations";
import type { Screen } from "./reads";
import type { Session } from "./session";

/** What each part is drawn from. A part returns nothing if the program has it off. */
export type View = Screen & { text: Text; session: Session };

/** Something that costs points or cards, and so waits for the user's yes. */
export type Purchase = (view: View) => { question: string; terms: string; yes: string; action: Action };

export const isOpenOn = ({ opensOn, closesOn }: Program, day: Day) =>
  day >= (opensOn ?? day) && day <= (closesOn ?? day);

export const canTakePart = ({ program, user }: Screen) => isOpenOn(program, user.today) && !user.suspended;

export const hasEnded = ({ program, user }: Screen) => user.today > (program.closesOn ?? user.today);
