// DELAY_MS=150 makes workers and downloads late by up to that time, as on a busy machine,
// so that a race shows in most runs and not once in a hundred.

const DELAY_MS = Number(process.env.DELAY_MS ?? 0);

export async function delayWorkers(context) {
  if (DELAY_MS === 0) return;
  await context.addInitScript((longest) => {
    // Taken now, since a test may stop the page's clock.
    const [{ postMessage }, { setTimeout }] = [Worker.prototype, globalThis];
    const lastSent = new WeakMap();
    Worker.prototype.postMessage = function (message, transfer = []) {
      const copy = structuredClone([message, transfer], { transfer });
      const due = new Promise((resolve) => setTimeout(resolve, longest * Math.random() ** 4));
      // Messages to one worker keep their order.
      const sent = Promise.all([lastSent.get(this), due]).then(() => postMessage.apply(this, copy));
      lastSent.set(this, sent);
    };
  }, DELAY_MS);
}

export function delayDownloads(server) {
  if (DELAY_MS === 0) return;
  const [respond] = server.listeners("request");
  server.removeAllListeners("request");
  server.on("request", (...exchange) => setTimeout(respond, DELAY_MS * Math.random(), ...exchange));
}
