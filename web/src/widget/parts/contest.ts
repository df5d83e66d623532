import { html, nothing } from "lit";
import { hour } from "@/app/clock";
import { moveFor } from "@/contests/zones";
import { formatInstant } from "../dates";
import type { Text } from "../en";
import { type Icon, icon } from "../icons";
import type { Contest } from "../operations";
import type { Race } from "../reads";
import { canTakePart, type View } from "../view";
import { absence, row } from "./board";
import { describeReward } from "./rewards";

export function contest(view: View) {
  const { text, session } = view;
  const { race } = session;
  if (!race) return;
  const { rules, standings, entries, lastPlacing } = race;
  const isOpen = canTakePart(view) && !standings?.final;
  if (!isOpen && entries.length === 0 && !lastPlacing) return;

  const tier = standings?.tier ?? race.tier;
  const table = tier ?? standings?.group;
  // A user with no seat has no table to see, which is not to say that nobody has scored.
  const note = standings ? absence(view, entries) : view.user.hidden ? text.hidden : text.unranked;
  return html`<div class="board contest">
    <p class="title" id="contest"><bdi>${rules.name}</bdi>${table ? html` · <bdi>${table}</bdi>` : nothing}</p>
    ${standings ? html`<p class="muted">${describeEnd(text, rules, standings)}</p>` : nothing}
    ${places(text, race)}
    ${isOpen && note ? html`<p class="muted">${note}</p>` : nothing}
    ${isOpen ? prizes(text, rules, tier) : nothing}
    ${lastPlacing ? html`<p class="placing">${describePlacing(text, rules, lastPlacing)}</p>` : nothing}
  </div>`;
}

const key = (mark: Icon, meaning: string) => html`<p class="key">${icon(mark)}${meaning}</p>`;

/** The hours of grace only let late check-ins arrive, so for the user the round ends before them. */
function describeEnd(text: Text, { graceHours }: Contest, { final, closesAt }: NonNullable<Race["standings"]>) {
  return final ? text.final : text.ends(formatInstant(Date.parse(closesAt) - graceHours * hour, text.locale));
}

function places(text: Text, { rules, standings, entries }: Race) {
  if (!standings || entries.length === 0) return nothing;
  const zones = new Map<Icon, string>();
  const rows = entries.map((entry) => {
    const score = rules.score === "DAYS" ? text.days(entry.score) : entry.score.toLocaleString(text.locale);
    const move = moveFor(standings.moves, entry.rank);
    if (!move) return row(text, entry, score);
    const meaning = text[move.zone](move.tier);
    zones.set(move.zone, meaning);
    return row(text, entry, score, html`${icon(move.zone)}<span class="unseen">${meaning}</span>`);
  });
  return html`<ul aria-labelledby="contest" tabindex="0">${rows}</ul>
    ${[...zones].map(([zone, meaning]) => key(zone, meaning))}`;
}

/** A place gets the first prize that fits, so each one begins where those before it end. */
function prizes(text: Text, rules: Contest, tier: string | null) {
  let from = 1;
  return rules.prizes.map(({ toRank, tier: only, reward }) => {
    if (toRank < from || (only !== null && only !== tier)) return nothing;
    const line = text.prize(from, toRank, describeReward(text, reward));
    from = toRank + 1;
    return key("gift", line);
  });
}

function describePlacing(text: Text, { league }: Contest, placing: NonNullable<Race["lastPlacing"]>) {
  const { rank, from, tier, nextTier, reward } = placing;
  const sentences = [text.lastPlace(rank, from)];
  if (league && tier && nextTier && nextTier !== tier) {
    const wentUp = league.tiers.indexOf(nextTier) > league.tiers.indexOf(tier);
    sentences.push(wentUp ? text.wentUp(nextTier) : text.wentDown(nextTier));
  }
  const won = reward && describeReward(text, reward);
  return text.sentences(...sentences, ...(won ? [text.won(won)] : []));
}
