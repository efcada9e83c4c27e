/**
 * What workers have fetched, of which the page has no record of its own. All its scripts share it.
 * @type {Set<string>}
 */
export const fetched = /** @type {any} */ (window.bionetFetched ??= new Set());
