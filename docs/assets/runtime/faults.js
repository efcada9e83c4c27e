// The ways in which a call can end without a result.

/**
 * @typedef {"download" | "stalled" | "damaged" | "memory" | "crashed" | "unsupported"} FaultKind
 */

/** Python could not start, or could not go on. */
export class Fault extends Error {
  /** @param {FaultKind} kind @param {string} [detail] For whoever runs the site */
  constructor(kind, detail = "") {
    super(`${kind}: ${detail}`);
    this.kind = kind;
    this.detail = detail;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Fault ? error : new Fault("crashed", `${error}`);
  }
}

/** The reader pressed Stop. */
export class Stopped extends Error {}

/** The Python function raised an exception. */
export class PythonError extends Error {
  /** @param {{ type: string, message: string, trace: string[] }} error */
  constructor({ type, message, trace }) {
    super(message);
    this.type = type;
    this.trace = trace;
  }
}
