import { html } from "lit";

const paths = {
  flame: "M12.5 2c.5 4 7 6.5 7 12.5a7.5 7.5 0 0 1-15 0c0-2.3 1-4.2 2.5-5.5.2 1.5.9 2.5 2 3-.5-4 .5-7.5 3.5-10z",
  check: "m5 12.5 4.5 4.5 9.5-10",
  coin: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 5.5 3 3.5-3 3.5-3-3.5z",
  freeze: "M12 2.5v19M3.8 7.3l16.4 9.4M3.8 16.7l16.4-9.4M9.5 4 12 6.5 14.5 4M9.5 20l2.5-2.5 2.5 2.5",
  card: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zm9 3.5v5M9.5 12h5",
  gift: "M3.5 8h17v4h-17zM5 12v9h14v-9M12 8v13m0-13C10 2 5 3.5 7.5 8M12 8c2-6 7-4.5 4.5 0",
  plus: "M12 5v14M5 12h14",
  dash: "M6 12h12",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4.5V12l3 2",
  up: "M12 19V5m-6 6 6-6 6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  left: "m14.5 6-6 6 6 6",
  right: "m9.5 6 6 6-6 6",
};

export type Icon = keyof typeof paths;

export const icon = (name: Icon) =>
  html`<svg class="icon ${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]} /></svg>`;
