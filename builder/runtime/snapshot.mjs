// Usage: node snapshot.mjs CORE FOLDER SNAPSHOT_JS
// Writes CORE/image.zst and CORE/recipe.json, which docs/assets/runtime/snapshot.js restores.

import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importFile, loadStaged } from "./staged.mjs";

const ZSTD_LEVEL = 19;
const [core, folder, restorer] = process.argv.slice(2);
/** @type {import("../../docs/assets/runtime/snapshot.js")} */
const { staticData, toggleStatic } = await importFile(restorer);
const { default: createModule } = await importFile(core, "pyodide.asm.mjs");

/** @type {import("../../docs/assets/runtime/snapshot.js").Step[]} */
const steps = [];
/** @type {any} */
let Module;
let initial = new Uint8Array();

/** @param {any} imports @param {"_dlopen_js" | "_dlsym_js"} call */
function record(imports, call) {
  const link = imports[call];
  imports[call] = (/** @type {number} */ handle, /** @type {number} */ name, index = 0) => {
    // A browser may have taken one more slot at its start than this engine has.
    if (!steps.length) Module.wasmTable.grow(1);
    Module.freeTableIndexes.length = 0; // Nor will it have the gaps that ctypes leaves.
    const symbol = name ? Module.UTF8ToString(name) : "";
    steps.push({ call, handle, symbol, table: Module.wasmTable.length });
    return link(handle, name, index);
  };
  imports[call].sig = link.sig;
}

/** @param {any} settings */
function createPyodideModule(settings) {
  const { instantiateWasm } = (Module = settings);
  settings.instantiateWasm = (/** @type {any} */ imports, /** @type {unknown} */ done) => {
    record(imports.env, "_dlopen_js");
    record(imports.env, "_dlsym_js");
    return instantiateWasm(imports, done);
  };
  return createModule(settings);
}

/** @param {Uint8Array} bytes */
function compress(bytes) {
  const [input, output] = [Module._malloc(bytes.length), Module._malloc(bytes.length)];
  Module.HEAPU8.set(bytes, input);
  const context = Module._ZSTD_createCCtx();
  const [LEVEL, WINDOW_LOG] = [100, 101];
  Module._ZSTD_CCtx_setParameter(context, LEVEL, ZSTD_LEVEL);
  Module._ZSTD_CCtx_setParameter(context, WINDOW_LOG, 26);
  const size = Module._ZSTD_compress2(context, output, bytes.length, input, bytes.length);
  assert(size > 0, "Zstandard failed");
  return Module.HEAPU8.slice(output, output + size);
}

const keepInitial = () => (initial = staticData(Module).slice());
const options = { _makeSnapshot: true, _sysExecutable: "/bin/python", createPyodideModule };
const pyodide = await loadStaged(core, folder, keepInitial, options);
pyodide.runPython('__import__("bionet_snapshot").prepare()');
assert(!Module.FS.streams.slice(3).some(Boolean), "A file is still open");
for (const name of Object.keys(pyodide.loadedPackages)) delete pyodide.loadedPackages[name];

const whole = pyodide.makeMemorySnapshot();
const memory = Module.HEAPU8.length;
const header = [...whole.subarray(0, whole.length - memory)];
const saved = whole.subarray(header.length);
const data = saved.subarray(0, initial.length);
const heap = saved.subarray(Module.___stack_high, Module._sbrk(0));
toggleStatic(data, initial);
const frames = [data, heap].map(compress);
const sizes = { split: frames[0].length, heapSize: heap.length, memory };
const recipe = { header, ...sizes, table: Module.wasmTable.length, steps };
writeFileSync(join(core, "recipe.json"), JSON.stringify(recipe));
writeFileSync(join(core, "image.zst"), Buffer.concat(frames));
