// One cell on the page: its editor, its output, and the marks that say what has changed.

import { button, element, find } from "../dom.js";
import { Editor } from "./editor.js";
import { numberOf, OutputView } from "./output.js";
import { t } from "./strings.js";
import { codeBanner, offerUndo } from "./versions.js";

/** Once, within half a screen of being seen. @param {Element} node @param {() => void} act */
function whenNear(node, act) {
  const onChange = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    act();
  };
  const observer = new IntersectionObserver(onChange, { rootMargin: "50%" });
  observer.observe(node);
}

export class CellView {
  #work;
  /** @type {Editor | undefined} */
  #editor;
  #onRun;
  #changed;
  #changedLabel = element("span");
  #update;

  /**
   * @param {import("./lesson.js").Cell} cell
   * @param {import("./work.js").Work} work
   * @param {{ signature: string, onRun: () => void }} options
   */
  constructor(cell, work, { signature, onRun }) {
    this.cell = cell;
    this.#work = work;
    this.node = find(`[data-cell="${cell.id}"]`);
    this.output = new OutputView(find(".bn-outputs", this.node), cell, signature);
    this.#onRun = onRun;
    whenNear(this.node, () => this.#showEditor());
    find('[data-action="run"]', this.node).addEventListener("click", onRun);

    const restore = () => {
      work.restore(cell);
      offerUndo(work);
    };
    this.#changed = element(
      "span",
      { class: "bn-changed" },
      this.#changedLabel,
      button(t("restore"), restore, { "data-action": "restore" }),
    );
    const keepMine = () => work.setCode(cell, work.codeOf(cell), cell.version);
    this.#update = codeBanner("update", t("updated"), cell.code, [
      button(t("useNew"), restore, { "data-action": "use-new" }),
      button(t("keepMine"), keepMine, { "data-action": "keep-mine" }),
    ]);
  }

  /** @param {string} signature */
  refresh(signature) {
    const edit = this.#work.editOf(this.cell);
    const bar = find(".bn-cell-bar", this.node);
    if (this.#editor || this.#work.codeOf(this.cell) !== this.cell.code) this.#showEditor();
    this.output.mark(signature);
    this.#changedLabel.textContent = t(this.#work.shared ? "fromLink" : "edited");
    if (edit) this.node.dataset.changed = this.#work.shared ? "link" : "reader";
    else delete this.node.dataset.changed;
    if (!edit) this.#changed.remove();
    else if (!this.#changed.isConnected) bar.append(this.#changed);
    if (!edit || edit.version === this.cell.version) this.#update.remove();
    else if (!this.#update.isConnected) bar.after(this.#update);
  }

  /** Until a cell is near or changed its stored code will do: editors are slow to make. */
  #showEditor() {
    const code = this.#work.codeOf(this.cell);
    this.#editor ??= new Editor(find(".bn-code", this.node), {
      code,
      label: t("editor", { number: numberOf(this.cell.id) }),
      onEdit: (edited) => this.#work.setCode(this.cell, edited),
      onRun: this.#onRun,
    });
    this.#editor.show(code);
  }
}
