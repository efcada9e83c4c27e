// Runs before anything else on a lesson's page, so that Python can start while it is laid out.

import { root } from "../page.js";
import { PythonError } from "../runtime/faults.js";
import { Runtime } from "../runtime/runtime.js";

/** Whether this build's scripts and styles have been here before, and so are in a cache. */
function isReturning() {
  const key = `bionet-seen:${root.pathname}`;
  const build = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  try {
    const seen = localStorage.getItem(key) === build;
    localStorage.setItem(key, build);
    return seen;
  } catch {
    return false; // The lesson reports blocked storage.
  }
}

const runtime = new Runtime();
Object.assign(window, { bionetPython: { runtime, PythonError } });
// Otherwise the lesson starts it: on a slow link, its download would hold up the page's own.
if (isReturning()) runtime.warm([]);
