type Poll = () => void;

/**
 * Dawn learns that work is done only in callbacks that it gives to the global `setImmediate`. This notes them, and
 * returns a function that runs them at once, for when the event loop will not: at exit, or in a program that never yields.
 */
export function interceptDawnPolls(): Poll {
  const { clearImmediate } = globalThis;
  const waiting = new Map<Poll, NodeJS.Immediate>();
  globalThis.setImmediate = new Proxy(globalThis.setImmediate, {
    apply(setImmediate, self, args) {
      const [poll] = args;
      if (!isFromAddon(poll)) return Reflect.apply(setImmediate, self, args);
      const run = (): void => {
        waiting.delete(run);
        poll();
      };
      waiting.set(run, setImmediate(run));
      return waiting.get(run);
    },
  });
  return () => {
    for (const [run, immediate] of [...waiting]) {
      clearImmediate(immediate);
      run();
    }
  };
}

/** A bound function has a name, and a promise's `resolve` has a parameter. */
function isFromAddon(callback: unknown): callback is Poll {
  if (typeof callback !== 'function' || callback.name !== '' || callback.length > 0) return false;
  return Function.prototype.toString.call(callback).endsWith('{ [native code] }');
}
