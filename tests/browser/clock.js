/* Run before a page's own scripts: its time stands still until a test moves it on. */

{
  const { setTimeout: setRealTimeout } = window;
  const timers = new Map();
  let now = 0;
  let lastId = 0;

  function addTimer(run, delay, every) {
    timers.set(++lastId, { id: lastId, run, due: now + (delay || 0), every });
    return lastId;
  }

  async function fireUntil(end) {
    for (;;) {
      const [timer] = [...timers.values()].sort((one, other) => one.due - other.due);
      if (!timer || timer.due > end) break;
      now = Math.max(now, timer.due);
      if (timer.every) timer.due = now + timer.every;
      else timers.delete(timer.id);
      timer.run();
      // What awaits this timer goes on before the next one fires.
      await new Promise((resume) => setRealTimeout(resume));
    }
    now = end;
  }

  window.setRealTimeout = setRealTimeout;
  window.setTimeout = (run, delay, ...values) => addTimer(() => run(...values), delay);
  window.setInterval = (run, delay) => addTimer(run, delay, delay);
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id);
  performance.now = () => now;
  // A day ahead of the tests' sites, which no page may mind.
  Date.now = () => Date.UTC(2027, 0, 16, 13) + now;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      this.firstReadAt ??= now;
      return this.firstReadAt;
    },
  });

  window.runFor = (ms) => fireUntil(now + ms);
  /** As a phone does: each timer that fell due meanwhile fires once, on waking. */
  window.sleepFor = (ms) => {
    now += ms;
    return fireUntil(now);
  };
}
