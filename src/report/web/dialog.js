// A form over the view. Its controls are the browser's own, so they work by keyboard as by mouse.
import { button, h } from "./dom.js";

// `choices` are pairs of a value and its words.
export function choice(title, name, choices, chosen = "") {
  const options = choices.map(([value, words]) => h("option", { value, selected: `${value}` === `${chosen}` }, words));
  return h("label", {}, title, h("select", { name }, options));
}

export const named = (values) => values.map((value) => [value, value]);
export const tick = (words, name, value, checked) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name, value, checked }), words);
export const noteField = (note) => h("label", {}, "Your note", h("textarea", { name: "note", rows: 2 }, note));

// `actions` maps each button's words to what it does with the form's data; Enter takes the first. One that
// throws leaves the form open, with its message.
export function openDialog(title, quoted, controls, actions) {
  const problem = h("p", { role: "alert", class: "notice", hidden: true });
  const buttons = Object.keys(actions).map((words) => h("button", { value: words }, words));
  const form = h(
    "form",
    {},
    h("h2", { id: "dialog-title" }, title),
    quoted && h("blockquote", {}, quoted),
    controls,
    problem,
    h(
      "div",
      { class: "buttons" },
      buttons,
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = h(
    "dialog",
    { class: "control", "aria-labelledby": "dialog-title", close: () => dialog.remove() },
    form,
  );
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    try {
      const finish = actions[(event.submitter ?? buttons[0]).value](new FormData(form));
      dialog.close();
      finish();
    } catch (error) {
      problem.textContent = error.message;
      problem.hidden = false;
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return form;
}
