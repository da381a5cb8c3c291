// Draws again what html/tree_view.cpp wrote.
import { fill, h, noteBox, pane, tag } from "./dom.js";
import { Passage } from "./paragraphs.js";
import { outlineOf, rootOf } from "./tree_structure.js";
import { correctedMark, counted, likelihood, oneLine, roughPercent, shortened } from "./wording.js";

const findingWords = {
  no_thesis: "No thesis found",
  reason_without_evidence: "No evidence found for reason",
  no_counter_argument: "No counter-argument found",
  unanswered_objection: "No answer found to objection",
  needs_work: "May need work: unit",
};

const unitTone = (unit) => (unit.head === null ? "claim" : unit.role);
export const unitsOfKind = (tree, kind) => tree.units.flatMap((unit, i) => (unit.kind === kind ? [i] : []));
export const wordyLeftOut = (tree) => tree.left_out.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));

function unitCaption(tree, unit) {
  if (unit.head === null) return tree.clear_claim ? "central claim" : "no clear claim";
  const link = `${unit.restatement ? "restates" : `${unit.function}s`} ${unit.head + 1}`;
  return tree.clear_claim && unit.kind !== "none" ? `${unit.kind}, ${link}` : link;
}

function unitBox(tree, index, prefix) {
  const unit = tree.units[index];
  const linked = unit.head !== null && !unit.restatement;
  const scored = linked && !unit.corrected && tree.model !== "";
  const unsure = scored && unit.probability < 0.5;
  const odds = `${unsure ? "unsure" : likelihood(unit.probability)} (${roughPercent(unit.probability)}%)`;
  const caption = [
    h(
      "a",
      { class: "jump", href: `#${prefix}t${index}`, "aria-label": `Unit ${index + 1} in the text` },
      `${index + 1}`,
    ),
    " ",
    h("b", { class: linked && unit.function }, unitCaption(tree, unit)),
    " ",
    tag(scored ? odds : unit.corrected && correctedMark),
  ];
  return h(
    "div",
    {
      class: `block ${unitTone(unit)}${unsure ? " unsure" : ""}`,
      id: `${prefix}u${index}`,
      tabindex: -1,
      "data-part": true,
    },
    h("div", { class: "caption", lang: "en" }, caption),
    h("p", {}, oneLine(unit.text)),
    noteBox(unit.user_note),
  );
}

function diagram(tree, prefix) {
  const deepest = 6;
  const lists = [h("ul", { class: "diagram" })];
  for (const { index, depth } of outlineOf(tree)) {
    const level = Math.min(depth, deepest);
    lists.splice(level + 1);
    lists[level] ??= lists[level - 1].lastChild.appendChild(h("ul", {}));
    lists[level].append(h("li", {}, unitBox(tree, index, prefix)));
  }
  return lists[0];
}

function markedEssay(tree, layout, prefix) {
  const marks = tree.units.map((unit, i) => {
    const style = { class: `unit ${unitTone(unit)}` };
    const link = h(
      "a",
      { class: "jump", href: `#${prefix}u${i}`, "aria-label": `Unit ${i + 1} in the diagram` },
      `${i + 1}`,
    );
    const wrap = (words, again) =>
      again
        ? h("span", style, words)
        : h("span", { ...style, id: `${prefix}t${i}`, tabindex: -1, "data-part": true }, link, words);
    return { start: unit.start, end: unit.end, wrap };
  });
  return new Passage(tree.text, layout.text).nodes(0, Infinity, marks);
}

function findingList({ findings }, prefix) {
  const items = findings.map(({ kind, unit }) =>
    h(
      "li",
      {},
      unit === null ? findingWords[kind] : h("a", { href: `#${prefix}u${unit}` }, `${findingWords[kind]} ${unit + 1}`),
    ),
  );
  return items.length > 0 && h("ul", { class: "findings" }, items);
}

function leftOutList(tree) {
  const items = wordyLeftOut(tree).map(({ reason, text }) => h("li", {}, tag(reason), shortened(text, 140)));
  return (
    items.length > 0 &&
    h("details", { class: "key", open: true }, h("summary", {}, "Left out of the tree"), h("ul", {}, items))
  );
}

function drawIndexRow(row, tree, prefix) {
  const list = (kind) => {
    const items = unitsOfKind(tree, kind).map((i) =>
      h("li", {}, h("a", { class: "quiet", href: `#${prefix}u${i}` }, shortened(tree.units[i].text, 140))),
    );
    return tree.clear_claim && (items.length > 0 ? h("ul", {}, items) : tag("None found"));
  };
  const thesis = tree.clear_claim ? oneLine(tree.units[rootOf(tree)].text) : tag("No claim stands out");
  [thesis, list("reason"), list("counter-argument"), findingList(tree, prefix)].forEach((content, i) => {
    fill(row.cells[i + 1], content);
  });
}

export function drawTree(article, [tree], [layout], indexRow) {
  const prefix = article.id;
  const count = (kind, noun) => counted(unitsOfKind(tree, kind).length, noun);
  fill(
    article.querySelector(".lead"),
    tree.clear_claim
      ? `A thesis with ${count("reason", "main reason")} and ${count("counter-argument", "counter-argument")}`
      : "No central claim stands out, so the diagram hangs from the best of a weak field",
  );
  const lang = tree.language === "ru" && "ru";
  const panes = [
    pane("h2", "Text", markedEssay(tree, layout, prefix), { prose: true, lang }),
    pane("h2", "Argument", diagram(tree, prefix), { lang }),
  ];
  fill(
    article.querySelector("[data-live=essay]"),
    noteBox(tree.user_note),
    findingList(tree, prefix),
    h("div", { class: "sides" }, panes),
    leftOutList(tree),
  );
  if (indexRow) drawIndexRow(indexRow, tree, prefix);
}
