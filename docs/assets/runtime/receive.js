// Download one file, and tell apart the ways in which that can fail.

import { Fault } from "./faults.js";

export const STALL_MS = 20_000;
/** One clock for all downloads, or one that only waits its turn would seem to stall. */
const underWay = new Set();
let stallTimer = 0;

function expectMore() {
  clearTimeout(stallTimer);
  stallTimer = self.setTimeout(() => underWay.forEach((abort) => abort.abort()), STALL_MS);
}

/**
 * @param {URL} url
 * @param {RequestCache} cache
 * @param {{ inflate?: boolean, onBytes?: (received: number) => void }} [options]
 */
export async function receive(url, cache, { inflate = false, onBytes } = {}) {
  const name = url.pathname.split("/").pop();
  const abort = new AbortController();
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      expectMore();
      onBytes?.((received += chunk.length));
      output.enqueue(chunk);
    },
  });
  /** @type {Response | undefined} */
  let response;
  try {
    underWay.add(abort);
    expectMore();
    response = await fetch(url, { cache, signal: abort.signal });
    if (!response.ok || !response.body) throw new Error();
    const body = response.body.pipeThrough(counter);
    // Deflate ends in a checksum, so a part that is cut short or altered fails here.
    const content = inflate ? body.pipeThrough(new DecompressionStream("deflate")) : body;
    return new Uint8Array(await new Response(content).arrayBuffer());
  } catch {
    if (abort.signal.aborted) throw new Fault("stalled", name);
    if (response?.ok) throw new Fault("damaged", name);
    throw new Fault("download", response ? `${name}: HTTP ${response.status}` : name);
  } finally {
    underWay.delete(abort);
  }
}
