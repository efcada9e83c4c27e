// The worker that downloads, inflates and keeps Python's parts. Its other end is downloads.js.
// The page is busy with its layout when they are wanted, and Python's own worker may be ended.

import { receive } from "../receive.js";
import { serve } from "../remote.js";

// Each report costs the page a layout.
const REPORT_EVERY_MS = 200;

const kept = new Map();
/** Bytes so far of each part asked for since nothing was last on its way. */
const received = new Map();
let active = 0;
let reportDue = false;

function report() {
  if (reportDue) return;
  reportDue = true;
  setTimeout(() => {
    reportDue = false;
    postMessage({ received });
  }, REPORT_EVERY_MS);
}

/** @param {string} url */
async function download(url) {
  const onBytes = (/** @type {number} */ bytes) => (received.set(url, bytes), report());
  onBytes(0);
  active += 1;
  try {
    // A part's name holds its hash, so a cached copy is never old. It may be damaged, though.
    const options = { inflate: true, onBytes };
    const content = await receive(new URL(url), "force-cache", options).catch((fault) => {
      if (fault.kind === "stalled") throw fault;
      return receive(new URL(url), "reload", options);
    });
    postMessage({ done: url });
    return content;
  } finally {
    if (--active === 0) received.clear();
    report();
  }
}

/**
 * All who ask share one download. One that fails is forgotten, so that it can be tried again.
 * @param {string} url
 */
function part(url) {
  if (!kept.has(url)) {
    kept.set(url, download(url));
    kept.get(url).catch(() => kept.delete(url));
  }
  return kept.get(url);
}

serve(self, {
  prefetch: async (urls) => void (await Promise.all(urls.map(part))),
  connect: (port) => serve(port, { part }),
});
