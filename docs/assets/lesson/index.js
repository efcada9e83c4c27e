// Bring a stored lesson to life.

import { button, element, find } from "../dom.js";
import { dismiss, notify } from "../notices.js";
import { statusView } from "../runtime/status.js";
import { probe } from "../storage/store.js";
import { reportUnsavedWork } from "../storage/transfer.js";
import { CellView } from "./cell.js";
import { connectControls, refreshControls } from "./controls.js";
import { Feedback } from "./exercise.js";
import { checkOf, isTagged, shownCells } from "./lesson.js";
import { connectDownloads, showNotebook } from "./notebook.js";
import { numberOf } from "./output.js";
import { runtime } from "./python.js";
import { importsIn, Runner } from "./runner.js";
import { Sharing } from "./sharing.js";
import { signatures } from "./signatures.js";
import { t } from "./strings.js";
import { offerUndo, otherVersions } from "./versions.js";
import { Work } from "./work.js";

/** @typedef {import("./lesson.js").Cell} Cell */

const work = new Work();
const sharing = new Sharing(work, runAll);
const refreshVersions = otherVersions(work);
const undoButton = button(t("undoReset"), () => work.undo(), { "data-action": "undo-reset" });
/** @type {Map<string, CellView>} */
const views = new Map();
/** By the id of the exercise's check. @type {Map<string, Feedback>} */
const feedback = new Map();
/** The cell that Python is running. */
let active = "";

const receiverOf = (/** @type {string} */ id) => feedback.get(id) ?? views.get(id)?.output;

const runner = new Runner(runtime, work, {
  start(id) {
    active = id;
    views.get(id)?.node.setAttribute("aria-busy", "true");
    receiverOf(id)?.start();
  },
  output(event) {
    receiverOf(active)?.add(event);
    if (event.kind === "error") pointTo(views.get(active));
  },
  async finish(signature) {
    const id = active;
    active = "";
    await receiverOf(id)?.finish(signature);
    views.get(id)?.node.removeAttribute("aria-busy");
    refresh();
  },
  current(id, signature) {
    views.get(id)?.output.confirm(signature);
  },
});

/** An error out of sight would look like a run that did nothing. @param {CellView} [view] */
function pointTo(view) {
  if (!view) return;
  const { top, bottom } = view.node.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) return;
  const run = () => view.node.scrollIntoView({ block: "center" });
  const message = t("failed", { number: numberOf(view.cell.id) });
  notify("error", message, [{ label: t("goThere"), action: "go-to-error", run }]);
}

/** If not, tell the reader why. */
function mayRun() {
  if (runtime.unsupported) notify("unsupported", runtime.unsupported);
  return !runtime.unsupported && sharing.permits();
}

/** @param {Cell[]} cells */
function run(cells) {
  dismiss("error");
  if (cells.length && mayRun()) runner.run(cells.map((cell) => cell.id));
}

function runAll() {
  run(shownCells);
}

/** @param {Cell} cell */
function runCell(cell) {
  if (!isTagged(cell, "exercise")) return run([cell]);
  feedback.get(checkOf(cell).id)?.start();
  run([cell, checkOf(cell)]);
}

function runAffected() {
  const now = signatures(work);
  const affected = (/** @type {Cell} */ { id }) =>
    id === active || views.get(id)?.output.isStale(now.get(id) ?? "");
  run(shownCells.filter((cell) => !isTagged(cell, "exercise", "slow") && affected(cell)));
}

function reset() {
  runner.stop();
  const hadChanges = Object.keys(work.changes).length > 0;
  work.replace({});
  for (const view of views.values()) view.output.showStored();
  for (const check of feedback.values()) check.start();
  refresh();
  if (hadChanges) offerUndo(work);
}

function refresh() {
  const now = signatures(work);
  for (const [id, view] of views) view.refresh(now.get(id) ?? "");
  refreshControls(work);
  refreshVersions();
  undoButton.hidden = !work.canUndo;
}

function connectToolbar() {
  const actions = {
    "run-all": runAll,
    stop: () => runner.stop(),
    reset,
    "open-notebook": () => mayRun() && showNotebook(work),
    share: () => sharing.offerLink(),
  };
  for (const [name, action] of Object.entries(actions)) {
    find(`.bn-toolbar [data-action="${name}"]`).addEventListener("click", action);
  }
  find('[data-action="reset"]').after(undoButton);
  if (runtime.unsupported) {
    const attributes = { class: "bn-banner", "data-banner": "unsupported" };
    find(".bn-banners").prepend(element("p", attributes, runtime.unsupported));
  } else {
    find(".bn-toolbar").append(statusView(runtime, () => runner.retry()));
  }
  for (const control of document.querySelectorAll("button[data-action]")) {
    control.removeAttribute("disabled");
  }
}

export function startLesson() {
  const main = shownCells.findIndex((cell) => isTagged(cell, "main"));
  runtime.warm(["bionet.course.page", ...importsIn(shownCells.slice(0, main + 1))]);
  const stored = signatures({ codeOf: (cell) => cell.code, editOf: () => undefined });
  for (const cell of shownCells) {
    const options = { signature: stored.get(cell.id) ?? "", onRun: () => runCell(cell) };
    views.set(cell.id, new CellView(cell, work, options));
    if (isTagged(cell, "exercise")) feedback.set(checkOf(cell).id, new Feedback(cell, work));
  }
  connectToolbar();
  connectControls(work, runAffected);
  connectDownloads(work);
  work.addEventListener("change", refresh);
  sharing.open();
  refresh();
  // The site's own script listens too, but may not have run yet.
  reportUnsavedWork();
  probe();
}
