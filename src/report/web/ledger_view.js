// Draws again what html/ledger_view.cpp wrote.
import { h, noteBox, pill, tag } from "./dom.js";
import { Passage } from "./paragraphs.js";
import { hasReplies, ledgerOf, openRows } from "./standings.js";
import { counted, shortened } from "./wording.js";

export const pointId = (prefix, { r, index }) => `${prefix}r${r}p${index}`;
const pointLink = (prefix, row) => [h("a", { href: `#${pointId(prefix, row)}` }, row.name), " "];

function attentionList(records, rows, prefix) {
  const items = openRows(rows).map((row) => {
    const like = row.point.also_raised && `also raised in ${row.point.also_raised.join(", ")}`;
    const words = h("span", {}, shortened(row.point.text, 220), " ", tag(like));
    return h("li", { class: row.tone }, h("span", {}, pointLink(prefix, row), pill(row.state)), " ", words);
  });
  const title = hasReplies(records) ? "Needs attention" : "Checklist";
  return items.length > 0 && [h("h2", {}, title), h("ul", { class: "attention" }, items)];
}

function authorsWords({ record: { rebuttal }, replies }) {
  if (replies.length === 0) return "";
  const reply = rebuttal.arguments[replies[0]];
  const sentences = rebuttal.sentences.slice(reply.first, reply.last + 1);
  const telling = sentences.findIndex(({ labels }) => labels && labels.action === reply.action);
  return telling > 0 ? `… ${new Passage(rebuttal.text).slice(sentences[telling].start, reply.end)}` : reply.text;
}

function ledgerTable(lines, prefix) {
  const rows = lines.map(({ standing, points }) => {
    const [first] = points;
    const later = points
      .filter(({ record }) => record.follow_up)
      .map(({ record }) =>
        h("div", { class: "tag" }, shortened(`${record.reviewer ?? "Review"}, later: ${record.follow_up}`, 140)),
      );
    return h(
      "tr",
      { class: { 1: "pro", 2: "opp" }[standing] ?? first.tone },
      h(
        "td",
        {},
        pill((!first.gap && first.point.outcome) || first.state),
        points.map((row) => pointLink(prefix, row)),
      ),
      h("td", {}, shortened(first.point.text, 200), later, noteBox(first.point.user_note)),
      h("td", { "data-label": "Authors" }, shortened(authorsWords(first), 200)),
    );
  });
  const titles = ["State", "Concern", "The authors' words"].map((title) => h("th", {}, title));
  return h("table", { class: "ledger" }, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, rows));
}

export function ledgerView(records, rows, prefix) {
  if (records[0].input !== "forum" || !hasReplies(records)) return attentionList(records, rows, prefix);
  const lines = ledgerOf(rows);
  if (lines.length === 0) return null;
  const counts = ["open", "promised", "declined or disputed", "done or explained"].map(
    (words, standing) => `${lines.filter((line) => line.standing === standing).length} ${words}`,
  );
  const rest = lines.splice(10);
  return [
    h("h2", {}, "Where the concerns stand"),
    h("p", {}, counts.join(", ")),
    ledgerTable(lines, prefix),
    rest.length > 0 &&
      h(
        "details",
        { class: "key more" },
        h("summary", {}, counted(rest.length, "more concern")),
        ledgerTable(rest, prefix),
      ),
  ];
}
