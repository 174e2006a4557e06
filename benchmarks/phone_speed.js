// Timers for phone_speed.py, installed before the page's own code.

window.timing = (() => {
  /** The time at which the main thread has finished the next frame. */
  const painted = () =>
    new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now());
      requestAnimationFrame(() => port2.postMessage(null));
    });

  const lobby = new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".lobby button")) return;
      observer.disconnect();
      done(painted());
    }).observe(document, { childList: true, subtree: true });
  });

  let tap = null;
  // The finger lifts at this event's timestamp, even if the page is too busy to hear of it.
  const lift = ({ timeStamp }) => {
    tap = { start: timeStamp, shown: 0 };
  };
  addEventListener("pointerup", lift, true);
  addEventListener("click", () => Object.assign(tap, { answered: painted() }), true);
  // The browser's own figure goes on to the screen, but is given only from 16 ms, in steps of 8.
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      if (name === "click" && startTime > tap.start - 1) tap.shown = duration;
    }
  }).observe({ type: "event", durationThreshold: 16 });

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (tap?.moved && /^\{"type":"(advance|reset|refusal)"/.test(data)) tap.moved(painted());
      });
    }

    send(data) {
      if (tap && JSON.parse(data).type === "play") {
        tap.move ??= new Promise((moved) => Object.assign(tap, { moved }));
      }
      super.send(data);
    }
  };

  /** Milliseconds from the last tap to the next paint, and to the paint of the move it made. */
  async function lastTap() {
    const { start, answered, move } = tap;
    const paint = Math.max((await answered) - start, tap.shown);
    return { paint, move: move ? Math.max(paint, (await move) - start) : null };
  }

  return { lobby, lastTap };
})();
