// The reader's files and settings, and the calls to Python about them.
// The files stay in this tab's memory; only the settings are stored.

import { read, remove, write } from "../storage/store.js";
import { t } from "./strings.js";

/** @typedef {{ file: File, path: string }} Held */
/** @typedef {{ files: Record<string, Held>, settings: Record<string, any> }} Inputs */

/** Tells files apart without storing their names. @param {string} text */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

export class Session {
  /** Replaced whole at each change, so that a result can keep those it came from. @type {Inputs} */
  inputs = { files: {}, settings: {} };
  restored = false;
  #key = "";
  #serial = 0;
  /** @type {Set<string>} */
  #sent = new Set();
  #generation = -1;

  /** @param {import("../runtime/runtime.js").Runtime} runtime @param {string} job */
  constructor(runtime, job) {
    this.runtime = runtime;
    this.job = job;
  }

  /**
   * Settings belong to a file: "1 means present" must not carry over to another.
   * @param {string} role
   * @param {File | undefined} file
   * @param {string} [identity]
   */
  setFile(role, file, identity = file?.name) {
    const files = { ...this.inputs.files };
    let { settings } = this.inputs;
    if (file) files[role] = { file, path: `/data/${++this.#serial}/${file.name}` };
    else delete files[role];
    if (role === "file") {
      this.#key = `analyze/${this.job}/${fingerprint(identity ?? "")}`;
      settings = read(this.#key) ?? {};
      this.restored = Object.keys(settings).length > 0;
    }
    this.inputs = { files, settings };
  }

  /** `undefined` restores a setting's default. @param {Record<string, any>} changes */
  change(changes) {
    const entries = Object.entries({ ...this.inputs.settings, ...changes });
    const settings = Object.fromEntries(
      entries.filter(([, v]) => v !== undefined && v.length !== 0),
    );
    this.inputs = { ...this.inputs, settings };
    write(this.#key, settings);
  }

  reset() {
    this.inputs = { ...this.inputs, settings: {} };
    this.restored = false;
    remove(this.#key);
  }

  /**
   * @param {string} name a function of bionet.analysis.page
   * @param {object} request
   * @param {{ onEvent?: (event: any) => void, files?: Record<string, Uint8Array>, imports?: string[] }} [options]
   * @returns {Promise<any>}
   */
  call(name, request, options = {}) {
    const imports = ["bionet.analysis.page", ...(options.imports ?? [])];
    const payload = { job: this.job, ...request };
    return this.runtime.call(`bionet.analysis.page:${name}`, payload, { ...options, imports });
  }

  /**
   * Call Python about these inputs, first giving it the files that it does not have.
   * @param {string} name
   * @param {Inputs} inputs
   * @param {object} request
   * @param {{ onEvent?: (event: any) => void, imports?: string[] }} options
   */
  async ask(name, inputs, request, options) {
    if (this.#generation !== this.runtime.generation) this.#sent.clear();
    const held = Object.values(inputs.files);
    const unsent = held.filter(({ path }) => !this.#sent.has(path));
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    if (unsent.length) {
      const replaced = [...this.#sent].filter((sent) => held.every(({ path }) => path !== sent));
      const bytes = Math.max(...unsent.map(({ file }) => file.size));
      for (const path of replaced) this.#sent.delete(path);
      const refusal = await this.call("admit", { replaced, bytes });
      if (refusal.questions) return refusal;
    }
    for (const { file, path } of unsent) {
      try {
        files[path] = new Uint8Array(await file.arrayBuffer());
      } catch {
        return { questions: [{ cause: t("unreadable", { name: file.name }), answers: [] }] };
      }
    }
    const paths = Object.entries(inputs.files).map(([role, { path }]) => [role, path]);
    const payload = { files: Object.fromEntries(paths), settings: inputs.settings, ...request };
    const answer = await this.call(name, payload, { ...options, files });
    for (const { path } of unsent) this.#sent.add(path);
    this.#generation = this.runtime.generation;
    return answer;
  }
}
