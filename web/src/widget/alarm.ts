/** A timer stands still while the device sleeps, so the alarm looks at the clock this often, in milliseconds. */
const lookEvery = 1000;

/**
 * Rings when its time has come and the element is in sight, when the page is shown again, and when the network is
 * back.
 */
export class Alarm {
  #at = Number.POSITIVE_INFINITY;
  #timer?: ReturnType<typeof setInterval>;
  #inSight = true;
  readonly #sight = new IntersectionObserver((changes) => {
    for (const change of changes) this.#inSight = change.isIntersecting;
  });
  readonly #ring: () => void;

  constructor(ring: () => void) {
    this.#ring = () => {
      if (document.hidden) return;
      this.#at = Number.POSITIVE_INFINITY;
      ring();
    };
  }

  ringIn(milliseconds: number) {
    this.#at = Date.now() + milliseconds;
  }

  start(element: Element) {
    this.#sight.observe(element);
    this.#timer = setInterval(() => this.#inSight && Date.now() >= this.#at && this.#ring(), lookEvery);
    document.addEventListener("visibilitychange", this.#ring);
    window.addEventListener("online", this.#ring);
  }

  stop() {
    this.#sight.disconnect();
    clearInterval(this.#timer);
    document.removeEventListener("visibilitychange", this.#ring);
    window.removeEventListener("online", this.#ring);
  }
}
