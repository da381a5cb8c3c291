// Sorts and filters the table of a class's essays.
import { choice } from "./dialog.js";
import { button, h } from "./dom.js";
import { unitsOfKind } from "./tree_view.js";

const classFilters = [
  ["", "all essays"],
  ["no_thesis", "no thesis"],
  ["reason_without_evidence", "a reason with no evidence"],
  ["no_counter_argument", "no counter-argument"],
  ["unanswered_objection", "an objection left unanswered"],
  ["clear", "nothing to look at"],
];

// `treeOf` gives a row's tree as it is now. Returns a function that filters again.
export function addClassControls(table, treeOf) {
  const rows = [...table.querySelectorAll("tr[data-of]")];
  const kinds = (kind) => (row) => (treeOf(row)?.clear_claim ? unitsOfKind(treeOf(row), kind).length : 0);
  const keys = [
    (row) => row.cells[0].textContent,
    (row) => Number(treeOf(row)?.clear_claim),
    kinds("reason"),
    kinds("counter-argument"),
    (row) => treeOf(row)?.findings.length,
  ];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => {
    const sort = () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      rows[0].parentNode.append(
        ...rows.toSorted((a, b) => sign * collator.compare(`${keys[column](a)}`, `${keys[column](b)}`)),
      );
    };
    header.append(button("↕", sort, { "aria-label": `Sort by ${header.textContent}` }));
  });
  const filter = choice("Show", "finding", classFilters);
  const shown = h("span", { class: "tag", role: "status" });
  const apply = () => {
    const wanted = filter.control.value;
    for (const row of rows) {
      const found = treeOf(row)?.findings.map(({ kind }) => kind) ?? [];
      row.hidden = wanted !== "" && (wanted === "clear" ? found.length > 0 : !found.includes(wanted));
    }
    shown.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  table.before(h("div", { class: "control filter", change: apply }, filter, shown));
  apply();
  return apply;
}
