// From a file to a result: ties the page's parts together.

import { button, element } from "../dom.js";
import { dismiss, notify } from "../notices.js";
import { Fault, Stopped } from "../runtime/faults.js";
import { Runtime } from "../runtime/runtime.js";
import { statusView } from "../runtime/status.js";
import { Results } from "./results.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { LISTS, sourcesView } from "./sources.js";
import { t } from "./strings.js";

export class AnalyzePage {
  #runtime = new Runtime();
  #stage = element("span", { role: "status" });
  #bar = element("progress", { hidden: true });
  #runButton = button(t("run"), () => this.#run(), { "data-action": "run" });
  #stopButton = button(t("stop"), () => this.#runtime.stop(), { "data-action": "stop" });
  /** What the shown result was made from. @type {{ inputs: import("./session.js").Inputs, stages: number, complete?: boolean } | undefined} */
  #shown;
  #retry = () => this.#read();
  #queue = Promise.resolve();
  #tasks = 0;
  #running = false;
  #askable = false;
  /** @type {WeakSet<File>} */
  #examples = new WeakSet();

  /** @param {HTMLElement} root */
  constructor(root) {
    const job = root.dataset.analyze ?? "";
    this.root = root;
    this.session = new Session(this.#runtime, job);
    this.sources = sourcesView(job, this.#choose.bind(this), () => this.#useExample());
    this.review = new Review(this.session, () => this.#read());
    this.results = new Results(job, this.#aboutResult.bind(this));
    this.#runButton.classList.add("bn-primary");
    const status = statusView(this.#runtime, () => this.#retry());
    const controls = [this.#runButton, this.#stopButton, status, this.#stage, this.#bar];
    const bar = element("div", { class: "bn-row bn-run" }, ...controls);
    root.replaceChildren(this.sources.node, this.review.node, bar, this.results.node);
    this.#update();
    this.#runtime.warm(["numpy", "bionet.analysis.page", "charset_normalizer"]);
  }

  #update() {
    this.#runButton.disabled = !this.#askable || this.#running;
    this.#stopButton.disabled = !this.#tasks;
    this.root.dataset.state = this.#tasks ? "busy" : "idle";
    if (this.#tasks) return;
    this.#bar.hidden = true;
    this.#stage.textContent = "";
  }

  /** @param {{ stage: string, share: number }} progress */
  #onProgress = ({ stage, share }) => {
    if (this.#stage.textContent !== stage) this.#stage.textContent = this.#bar.ariaLabel = stage;
    this.#bar.hidden = false;
    this.#bar.value = share;
  };

  /**
   * Do work after any that is under way, and report its failure.
   * @template Value
   * @param {() => Promise<Value>} work
   * @returns {Promise<Value | undefined>}
   */
  #task(work) {
    this.#tasks++;
    this.#update();
    dismiss("analysis");
    const attempt = async () => {
      try {
        return await this.#runtime.busy(work);
      } catch (error) {
        if (!(error instanceof Stopped || error instanceof Fault)) {
          notify("analysis", t("failed", { cause: String(error) }));
        }
        return undefined;
      } finally {
        this.#tasks--;
        this.#update();
      }
    };
    const done = this.#queue.then(attempt);
    this.#queue = done.then(() => {});
    return done;
  }

  /** @type {import("./sources.js").Choose} */
  #choose(role, file, identity) {
    // The example's lists must not be applied to the reader's own table.
    for (const list of role === "file" ? LISTS : []) {
      const held = this.session.inputs.files[list];
      if (held && this.#examples.has(held.file)) this.session.setFile(list, undefined);
    }
    this.session.setFile(role, file, identity);
    this.#read();
  }

  #useExample() {
    this.#retry = () => this.#useExample();
    this.#task(async () => {
      const files = Object.entries(await this.session.call("example", {}));
      for (const [role, { name, bytes }] of files) {
        const file = new File([bytes], name);
        this.#examples.add(file);
        this.session.setFile(role, file);
      }
      this.#read();
    });
  }

  /** The files or the settings have changed. */
  #read() {
    const { inputs } = this.session;
    this.sources.show(inputs);
    if (this.#running) this.#runtime.stop(); // Its result is no longer wanted.
    if (this.#shown) this.results.mark("stale");
    if (!inputs.files.file) return;
    this.#retry = () => this.#read();
    this.#askable = true;
    this.#task(async () => {
      if (inputs !== this.session.inputs) return;
      const review = await this.session.ask("review", inputs, {}, { onEvent: this.#onProgress });
      if (inputs !== this.session.inputs) return;
      this.review.show(review);
      this.#askable = !review.questions.length;
    });
  }

  async #run() {
    const { inputs } = this.session;
    this.#retry = () => this.#run();
    /** @param {any} event */
    const onEvent = (event) => {
      if (!event.result) return this.#onProgress(event);
      this.#shown = { inputs, stages: event.result.stages };
      this.results.show(event.result);
      this.results.mark("running");
      if (event.result.stages === 1) this.results.node.scrollIntoView();
    };
    this.#running = true;
    const answer = await this.#task(async () => {
      this.#stopButton.focus({ preventScroll: true });
      if (inputs !== this.session.inputs) return undefined;
      return this.session.ask("run", inputs, {}, { onEvent });
    });
    this.#running = false;
    this.#update();
    if ([this.#stopButton, document.body].some((node) => node === document.activeElement)) {
      this.#runButton.focus({ preventScroll: true });
    }
    if (answer?.questions) this.review.ask(answer.questions);
    else if (answer && this.#shown) this.#shown.complete = true;
    const complete = this.#shown?.complete;
    const current = this.#shown?.inputs === this.session.inputs;
    this.results.mark(!current ? "stale" : complete ? "live" : "partial");
    if (complete) this.#runtime.warm(["bionet.plot", "bionet.report"]);
  }

  /** @type {import("./results.js").Ask} */
  #aboutResult(name, request) {
    return this.#task(async () => {
      if (!this.#shown) return undefined;
      const { inputs, stages } = this.#shown;
      const options = {
        onEvent: this.#onProgress,
        imports: name === "export" ? ["bionet.plot", "bionet.report"] : [],
      };
      const answer = await this.session.ask(name, inputs, { ...request, stages }, options);
      if (!answer.questions) return answer;
      notify("analysis", answer.questions[0].cause);
      return undefined;
    });
  }
}
