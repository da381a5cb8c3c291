// Shows the Markdown tables and the formulas in reviews and rebuttals as such. It only ever makes text nodes,
// tables and MathML, so the user's text stays text.
import { fill, h } from "./dom.js";
import { formula } from "./formulas.js";

// By pandoc's rule, "$5 and $6" is no formula.
const inlineParts = /(\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|(?<!\\)\$(?!\s)[^$]+?(?<![\s\\])\$(?!\d)|\*\*(?!\s).+?\*\*)/;

function inline(words) {
  return words.split(inlineParts).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.startsWith("**")) return h("b", {}, inline(part.slice(2, -2)));
    const fence = /^\$[^$]/.test(part) ? 1 : 2;
    return formula(part.slice(fence, -fence)) ?? part;
  });
}

const isRule = (line) => /^\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?$/.test(line);

function cellsOf(line) {
  const cells = [""];
  line
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(inlineParts)
    .forEach((part, i) => {
      // A bar inside a formula parts no cells.
      const [first, ...more] = i % 2 === 1 && !part.includes(" | ") ? [part] : part.split(/(?<!\\)\|/);
      cells.push(cells.pop() + first, ...more);
    });
  return cells.map((cell) => cell.trim());
}

function tableOf(lines) {
  const headed = isRule(lines[1] ?? "");
  const rows = lines
    .filter((line) => !isRule(line))
    .map((line, i) =>
      h(
        "tr",
        {},
        cellsOf(line).map((cell) => h(headed && i === 0 ? "th" : "td", {}, inline(cell))),
      ),
    );
  return h(
    "div",
    { class: "results", tabindex: 0, role: "group", "aria-label": "Table" },
    h("table", {}, h("tbody", {}, rows)),
  );
}

export function typeset(article) {
  for (const cell of article.querySelectorAll(".ledger td + td, .attention span + span")) {
    const words = cell.firstChild;
    if (words instanceof Text) words.replaceWith(...inline(words.data));
  }
  const isPlain = (node) => node?.matches("p") && node.childElementCount === 0;
  const isRow = (node) => isPlain(node) && node.textContent.includes("|");
  for (const paragraph of article.querySelectorAll(".pane p")) {
    if (!paragraph.isConnected || !isPlain(paragraph)) continue;
    const run = [];
    for (let next = paragraph; isRow(next); next = next.nextElementSibling) run.push(next);
    const lines = run.map((row) => row.textContent.trim());
    if (lines.length > 1 && (isRule(lines[1]) || lines.every((line) => /^\|.*\|$/.test(line)))) {
      paragraph.before(tableOf(lines));
      for (const row of run) row.remove();
    } else {
      fill(paragraph, inline(paragraph.textContent));
    }
  }
}
