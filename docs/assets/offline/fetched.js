/** @type {Window & { bionetFetched?: Set<string> }} */
const page = window;

/** What workers have fetched, of which the page has no record of its own. Its scripts share it. */
export const fetched = (page.bionetFetched ??= new Set());
