// Keeps a view's results, with undo, and saves them. A report starts it by itself; the server's page calls
// window.argmine.start for each new view.
import { addClassControls } from "./class_table.js";
import { button, h } from "./dom.js";
import { addPairControls } from "./pair_dialogs.js";
import { drawPairs } from "./pair_view.js";
import { settlePairs } from "./standings.js";
import { addTreeControls } from "./tree_dialogs.js";
import { settleTree } from "./tree_structure.js";
import { drawTree } from "./tree_view.js";
import { typeset } from "./typeset.js";

const forPairs = { settle: settlePairs, draw: drawPairs, addControls: addPairControls };
const forTrees = { settle: ([tree]) => settleTree(tree), draw: drawTree, addControls: addTreeControls };

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

class Corrections {
  done = [];
  undone = [];
  lastSaved = undefined;
  documents = new Map();

  constructor(view, standsAlone) {
    this.view = view;
    for (const holder of view.querySelectorAll("template.saved")) {
      const { records, layouts } = JSON.parse(holder.content.textContent);
      const article = holder.closest("article");
      const saved = { article, holder, records, layouts, task: records[0].units ? forTrees : forPairs };
      this.documents.set(article.id, saved);
      this.equip(saved);
    }
    if (this.documents.size === 0) return;
    const table = view.querySelector("table.essays");
    this.filter = table && addClassControls(table, (row) => this.documents.get(row.dataset.of)?.records[0]);
    this.undoButton = button("Undo", () => this.undo());
    this.redoButton = button("Redo", () => this.redo());
    this.status = h("span", { class: "tag", role: "status" });
    const savers = standsAlone && [
      button("Save JSON", () => this.save("corrected.jsonl", this.lines())),
      button("Save this report", () => this.save("corrected.html", this.page())),
    ];
    const controls = [this.status, this.undoButton, this.redoButton, savers];
    this.toolbar = h("div", { class: "control toolbar", hidden: !standsAlone }, controls);
    view.append(this.toolbar);
    this.showState();
  }

  // It changes with every correction, undo and redo.
  get version() {
    return this.done.at(-1);
  }

  get unsaved() {
    return this.version !== this.lastSaved;
  }

  markSaved(version) {
    this.lastSaved = version;
    if (this.status) this.showState();
  }

  lines() {
    return [...this.documents.values()]
      .flatMap(({ records }) => records.map((record) => `${JSON.stringify(record)}\n`))
      .join("");
  }

  page() {
    const copy = document.documentElement.cloneNode(true);
    for (const control of copy.querySelectorAll(".control")) control.remove();
    for (const row of copy.querySelectorAll("tr[hidden]")) row.hidden = false;
    return `<!doctype html>\n${copy.outerHTML}`;
  }

  save(name, content) {
    download(name, content);
    this.markSaved(this.version);
  }

  equip(saved) {
    if (saved.task === forPairs) typeset(saved.article);
    saved.task.addControls(saved.article, saved.records, (edit) => this.prepare(saved, edit));
  }

  // `edit` works on a copy, so one that throws changes nothing. It may return the id of what it changed. The
  // function that this returns makes the change.
  prepare(saved, edit) {
    const after = structuredClone(saved.records);
    const id = edit(after);
    saved.task.settle(after);
    return () => {
      if (JSON.stringify(after) === JSON.stringify(saved.records)) return;
      this.done.push({ saved, before: saved.records, after, id });
      this.undone = [];
      this.show(this.version, after);
    };
  }

  undo() {
    const step = this.done.pop();
    if (!step) return;
    this.undone.push(step);
    this.show(step, step.before);
  }

  redo() {
    const step = this.undone.pop();
    if (!step) return;
    this.done.push(step);
    this.show(step, step.after);
  }

  show({ saved, id }, records) {
    const { article, layouts } = saved;
    saved.records = records;
    saved.holder.content.textContent = JSON.stringify({ records, layouts });
    const scrolled = [...article.querySelectorAll(".pane")].map((part) => part.scrollTop);
    const unfolded = article.querySelector(".more")?.open;
    saved.task.draw(article, records, layouts, this.view.querySelector(`tr[data-of=${article.id}]`));
    this.equip(saved);
    article.querySelectorAll(".pane").forEach((part, i) => {
      part.scrollTop = scrolled[i];
    });
    if (unfolded) article.querySelector(".more")?.toggleAttribute("open", true);
    this.filter?.();
    this.toolbar.hidden = false;
    this.showState();
    (article.querySelector(`#${id} button`) ?? this.undoButton).focus();
  }

  showState() {
    this.undoButton.disabled = this.done.length === 0;
    this.redoButton.disabled = this.undone.length === 0;
    this.status.textContent = this.unsaved ? "Not saved" : "";
  }
}

let current;
window.argmine = {
  download,
  start(view, standsAlone = false) {
    current = new Corrections(view, standsAlone);
    return current;
  },
};

window.addEventListener("beforeunload", (event) => {
  if (current?.unsaved) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("textarea, input, dialog");
  if (typing || !(event.ctrlKey || event.metaKey) || !current) return;
  // On a Cyrillic layout the key has another letter.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  if (letter === "y" || event.shiftKey) current.redo();
  else current.undo();
});
if (document.querySelector("main > article")) window.argmine.start(document.querySelector("main"), true);
