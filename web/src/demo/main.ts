import "@fontsource-variable/inter/wght.css";
import "./demo.css";
import { graphql } from "@/api/graphql";
import { savedKey } from "@/api/key";
import { request } from "@/api/request";
import { serverUrl } from "@/server";

const DayEnd = graphql("query DemoDayEnd { program { dayEndsAt } }");
const Waiting = graphql(`
  query DemoWaiting($at: DateTime!) { analytics { expiringStreaks(at: $at, minLength: 3, first: 1) { nodes } } }
`);

/** Picks a user who has a streak and has yet to check in, so that the button has something to do. */
async function sampleUser() {
  const { program } = await request(DayEnd, {});
  const { analytics } = await request(Waiting, { at: program.dayEndsAt });
  return analytics.expiringStreaks.nodes[0];
}

const form = document.querySelector("form") as HTMLFormElement;
const userField = document.querySelector("input") as HTMLInputElement;
const snippet = document.querySelector("pre") as HTMLElement;
const widget = document.querySelector("daymark-check-in") as HTMLElement;

/** Each field of the form is named after the attribute that it sets. */
function applyForm() {
  for (const [name, value] of new FormData(form)) widget.setAttribute(name, String(value));
  document.documentElement.dataset.theme = widget.getAttribute("theme") ?? "";
}

async function start() {
  // If the API refuses, the widget meets the same refusal and shows it.
  userField.value = (await sampleUser().catch(() => undefined)) ?? "ann";
  // A demo that was started with keys takes the one that the dashboard signed in with.
  widget.setAttribute("token", savedKey());
  applyForm();
}

snippet.textContent = `<script type="module" src="${serverUrl("widget.js")}"></script>
<daymark-check-in program="default" token="…"></daymark-check-in>`;
form.addEventListener("change", applyForm);
form.addEventListener("submit", (event) => event.preventDefault());

// A top-level await would stop the bundler from merging the dashboard's chunks.
start();
