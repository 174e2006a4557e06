// Keeps the screen on. Browsers allow it only over HTTPS or on the server's own machine.

/** Hold the lock until the function that this returns is called. */
export function keepAwake() {
  const ending = new AbortController();
  const { signal } = ending;
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = false;

  async function take() {
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    // A phone that is saving its battery refuses.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (signal.aborted) lock?.release();
  }

  // A hidden page loses its lock, and Safari may want a tap before it gives one.
  document.addEventListener("visibilitychange", take, { signal });
  document.addEventListener("click", take, { signal, capture: true });
  take();
  return () => {
    ending.abort();
    lock?.release();
  };
}
