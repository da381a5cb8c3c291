// The form: gathers pasted text and files, posts them to v1/report, and shows the view that comes back.
const documents = "Text, Word, LaTeX or PDF.";
const modes = {
  pair: [
    { field: "review", title: "Review", hint: documents },
    { field: "rebuttal", title: "Rebuttal", hint: "Leave it empty to list the review's points." },
  ],
  draft: [
    { field: "review", title: "Reviews", hint: "A file each, or pasted under “Reviewer 1” and so on.", many: true },
    { field: "draft", title: "Draft reply", hint: "Leave it empty to get a checklist." },
  ],
  letter: [
    { field: "letter", title: "Letter", hint: "It quotes each comment, then answers it." },
    { field: "review", title: "Original reviews", hint: "Optional: finds comments that were left out.", many: true },
  ],
  forum: [{ field: "forum", title: "Saved forum", hint: "The JSON that OpenReview's API gives for a forum." }],
  essays: [{ field: "text", title: "Essays", hint: `In English or Russian. ${documents}`, many: true }],
  collection: [
    {
      field: "table",
      title: "Table",
      hint: "Excel, CSV, TSV or JSON Lines, or cells pasted with their header.",
      many: true,
    },
  ],
  saved: [{ field: "saved", title: "Saved JSON", hint: "It opens as it was, with your corrections.", many: true }],
};

const byId = (id) => document.getElementById(id);
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const form = byId("form");

// One input: a text area, and the files that were chosen or dropped on it.
class Box {
  files = [];

  constructor({ field, title, hint, many = false }) {
    Object.assign(this, { field, title, many });
    this.node = byId("box").content.firstElementChild.cloneNode(true);
    this.area = this.node.querySelector("textarea");
    this.node.querySelector("b").textContent = title;
    this.node.querySelector(".tag").textContent = hint;
    const picker = this.node.querySelector("input");
    const choose = this.node.querySelector(".choose");
    picker.multiple = many;
    choose.textContent = many ? "Choose files" : "Choose a file";
    choose.ariaLabel = `${choose.textContent}: ${title}`;
    choose.nextElementSibling.nextElementSibling.textContent = many ? "or drop them here" : "or drop it here";
    choose.addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.add(picker.files);
      picker.value = "";
    });
    this.node.addEventListener("dragover", () => this.node.classList.add("over"));
    this.node.addEventListener("dragleave", () => this.node.classList.remove("over"));
    this.node.addEventListener("drop", (event) => {
      this.node.classList.remove("over");
      this.add(event.dataTransfer.files);
    });
  }

  add(files) {
    if (!this.many && files.length > 1) showError(`“${this.title}” takes one file, and got ${files.length}.`);
    else if (files.length > 0) this.keep(this.many ? [...this.files, ...files] : [...files]);
  }

  keep(files) {
    this.files = files;
    const items = files.map((file) => {
      const remove = element("button", {
        type: "button",
        textContent: `${file.name} ✕`,
        ariaLabel: `Remove ${file.name}`,
      });
      remove.addEventListener("click", () => {
        this.keep(this.files.filter((other) => other !== file));
        this.area.focus();
      });
      const item = element("li");
      item.append(remove);
      return item;
    });
    this.node.querySelector("ul").replaceChildren(...items);
  }

  appendTo(data) {
    const pasted = this.area.value.trim() !== "";
    if (pasted && !this.many && this.files.length > 0) {
      throw new Error(`“${this.title}” has both pasted text and a file. Remove one of them.`);
    }
    // As a blob, the text keeps its line ends, so offsets in the JSON fit what was pasted. The byte-order mark says
    // that it is UTF-8, whichever encoding the files have.
    if (pasted) data.append(this.field, new Blob(["\uFEFF", this.area.value]), "Pasted text");
    for (const file of this.files) data.append(this.field, file);
  }
}

const panels = Object.entries(modes).map(([mode, specs]) => {
  const boxes = specs.map((spec) => new Box(spec));
  const node = element("div", { className: "boxes" });
  node.append(...boxes.map((box) => box.node));
  byId("inputs").append(node);
  return { mode, boxes, node };
});
const currentPanel = () => panels.find((panel) => panel.mode === form.elements.mode.value);

function showPanel() {
  for (const panel of panels) panel.node.hidden = panel !== currentPanel();
  for (const node of form.querySelectorAll("[data-modes]"))
    node.hidden = !node.dataset.modes.includes(currentPanel().mode);
  for (const node of form.querySelectorAll("[data-tasks]"))
    node.hidden = !node.dataset.tasks.includes(form.elements.task.value);
  showError("");
}

function showError(message) {
  byId("error").hidden = message === "";
  byId("error").textContent = message.charAt(0).toUpperCase() + message.slice(1);
}

// The result on the screen, with its corrections.
let shown;

// The server keeps nothing, so after a correction it gets the results back to make the files again.
async function filesNow(result) {
  const { version } = result.corrections;
  if (result.version !== version) {
    const body = new FormData();
    body.append("kind", "saved");
    body.append("saved", new Blob([result.corrections.lines(), result.discourse ?? ""]), "Your corrections");
    Object.assign(result, { files: (await ask("v1/report", { method: "POST", body })).files, version });
  }
  return { files: result.files, version };
}

async function download(result, { format, name }) {
  const { corrections } = result;
  // The JSON needs no server, so that corrections can be saved even when it has stopped.
  const { files, version } =
    format === "json" && corrections.version
      ? { files: [{ format, content: corrections.lines() }], version: corrections.version }
      : await filesNow(result);
  const { content, base64 } = files.find((file) => file.format === format);
  window.argmine.download(name, base64 ? Uint8Array.from(atob(content), (c) => c.charCodeAt(0)) : content);
  if (format === "json" || format === "html") corrections.markSaved(version);
}

function showResult({ view, notices, files, discourse }) {
  const links = files.map((file) => {
    const link = element("a", { className: "download", textContent: file.label, href: "#result" });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      download(shown, file).catch((error) => {
        showError(error.message);
        byId("error").scrollIntoView();
      });
    });
    return link;
  });
  byId("downloads").replaceChildren(element("b", { textContent: "Download" }), ...links);
  byId("notices").replaceChildren(...notices.map((text) => element("p", { className: "notice", textContent: text })));
  // The server has escaped every piece of the user's text in it.
  byId("view").innerHTML = view;
  shown = { files, discourse, corrections: window.argmine.start(byId("view")) };
  byId("result").hidden = false;
  byId("result").focus({ preventScroll: true });
  byId("result").scrollIntoView();
}

async function ask(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Is “argmine serve” still running?");
  });
  const answer = await response.json();
  if (response.ok) return answer;
  const message = answer.error.replace(/, as in --encoding \S+$/, " beside the buttons");
  throw new Error(message.replace(/with --(\w+)-column$/, "in the box for the $1 column"));
}

let latest = 0;

async function analyse() {
  if (shown?.corrections.unsaved && !window.confirm("Your corrections are not saved. Analyse, and lose them?")) return;
  const request = ++latest;
  showError("");
  // If this fails, unsaved corrections must still be within reach.
  byId("result").hidden = !shown?.corrections.unsaved;
  byId("status").textContent = "Analysing…";
  const slow = setTimeout(() => {
    if (request === latest) byId("status").textContent = "Still working. The first run may have to download a model.";
  }, 4000);
  try {
    const body = new FormData();
    for (const box of currentPanel().boxes) box.appendTo(body);
    if (body.keys().next().done) throw new Error("Paste some text or choose a file first.");
    body.append("kind", currentPanel().mode);
    for (const field of form.querySelectorAll(".actions [name]")) {
      if (!field.closest("[hidden]")) body.append(field.name, field.value);
    }
    const answer = await ask("v1/report", { method: "POST", body });
    if (request === latest) showResult(answer);
  } catch (error) {
    if (request === latest) showError(error.message);
  } finally {
    clearTimeout(slow);
    if (request === latest) byId("status").textContent = "";
  }
}

async function tryExample() {
  const { mode, boxes } = currentPanel();
  const example = (await ask("examples.json"))[mode];
  const isOwn = (box) => box.files.length > 0 || ![example[box.field], "", undefined].includes(box.area.value);
  if (boxes.some(isOwn) && !window.confirm("Replace your text with the example?")) return;
  for (const box of boxes) {
    box.area.value = example[box.field] ?? "";
    box.keep([]);
  }
  form.elements.task.value = "tree";
  showPanel();
  await analyse();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse();
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
for (const node of [byId("modes"), form.elements.task]) node.addEventListener("change", showPanel);
byId("example").addEventListener("click", () => tryExample().catch((error) => showError(error.message)));
// A file dropped beside a box would otherwise replace the page, and what was typed in it.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
showPanel();
