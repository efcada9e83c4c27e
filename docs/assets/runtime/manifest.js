// What `runtime.json` says about the parts that Python is packed in.

/**
 * @typedef {object} Manifest
 * @property {Record<"wasm" | "glue" | "loader" | "index" | "recipe", string>} core
 * @property {string[]} image The pieces of the snapshot
 * @property {Record<string, string[]>} groups The parts that each import needs
 * @property {string[]} essentials
 * @property {object} lock For Pyodide, which has nothing left to install
 * @property {Record<string, number>} parts Each one's size on the wire
 */

/**
 * The parts that importing these modules usually reads.
 * @param {Manifest} manifest
 * @param {string[]} imports
 */
export function partsFor({ groups }, imports) {
  const prefixes = imports.flatMap((name) =>
    name.split(".").map((_, last, words) => words.slice(0, last + 1).join(".")),
  );
  const known = prefixes.filter((name) => Object.hasOwn(groups, name));
  return [...new Set(known.flatMap((name) => groups[name]))];
}
