// The buttons and forms that correct a tree.
import { choice, named, noteField, openDialog } from "./dialog.js";
import { button } from "./dom.js";
import { setField } from "./pair_edits.js";
import { addUnit, correctUnit, leftOutSentences, possibleHeads } from "./tree_edits.js";
import { wordyLeftOut } from "./tree_view.js";
import { shortened } from "./wording.js";

const unitKinds = named(["thesis", "reason", "evidence", "counter-argument", "rebuttal", "conclusion", "lead", "none"]);
const rootKinds = [
  ["thesis", "thesis"],
  ["none", "none: the text has no thesis"],
];

function unitDialog(tree, index, id, change) {
  const unit = tree.units[index];
  const heads = possibleHeads(tree, index).map((i) => [i, `${i + 1}: ${shortened(tree.units[i].text, 80)}`]);
  const controls = [
    choice("Kind", "kind", unit.head === null ? rootKinds : unitKinds, unit.kind),
    unit.head !== null && [
      choice(
        "What it does",
        "link",
        [
          ["support", "supports"],
          ["attack", "attacks"],
        ],
        unit.function,
      ),
      choice("To the unit", "head", heads, unit.head),
    ],
    noteField(unit.user_note),
  ];
  openDialog(`Correct unit ${index + 1}`, shortened(unit.text, 400), controls, {
    Apply: (data) =>
      change(([copy]) => {
        correctUnit(copy, index, {
          kind: data.get("kind"),
          head: Number(data.get("head")),
          link: data.get("link"),
          note: data.get("note").trim(),
        });
        return id;
      }),
  });
}

function newUnitDialog(tree, prefix, change) {
  const sentences = leftOutSentences(tree);
  const controls = [
    choice(
      "The sentence",
      "sentence",
      sentences.map(({ text }, i) => [i, shortened(text, 90)]),
      0,
    ),
    choice("Kind", "kind", unitKinds, "reason"),
  ];
  openDialog("Add a sentence that was left out", "", controls, {
    Add: (data) => change(([copy]) => `${prefix}u${addUnit(copy, sentences[data.get("sentence")], data.get("kind"))}`),
  });
}

export function addTreeControls(article, [tree], change) {
  for (const index of tree.units.keys()) {
    const id = `${article.id}u${index}`;
    article
      .querySelector(`#${id} .caption`)
      .append(
        button("Correct", () => unitDialog(tree, index, id, change), { "aria-label": `Correct unit ${index + 1}` }),
      );
  }
  const noteDialog = () =>
    openDialog("A note on the whole text", "", noteField(tree.user_note), {
      Apply: (data) => change(([copy]) => setField(copy, "user_note", data.get("note").trim())),
    });
  const [text, argument] = article.querySelectorAll(".side h2");
  text.append(button("Note on the whole text", noteDialog));
  if (wordyLeftOut(tree).length > 0)
    argument.append(button("Add a sentence", () => newUnitDialog(tree, article.id, change)));
}
