// The page's one Python, which entries/python.js has made.

/**
 * @type {{
 *   runtime: import("../runtime/runtime.js").Runtime,
 *   PythonError: typeof import("../runtime/faults.js").PythonError,
 * }}
 */
const started = /** @type {any} */ (window).bionetPython;

export const { runtime, PythonError } = started;
