/**
 * An address for a script. A worker inherits the page's Content-Security-Policy only from a blob,
 * and the type that the host gives to scripts no longer matters.
 * @param {BlobPart} code
 */
export const scriptUrl = (code) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
