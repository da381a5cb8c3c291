// The buttons and forms that correct a review's result.
import { choice, named, noteField, openDialog, tick } from "./dialog.js";
import { button, h } from "./dom.js";
import { pointId } from "./ledger_view.js";
import { addPoint, correctPoint, dismissPoint, splitPoint } from "./pair_edits.js";
import { liesIn } from "./pair_view.js";
import { Passage } from "./paragraphs.js";
import { pointRows } from "./standings.js";
import { shortened } from "./wording.js";

function sentenceChoices(passage, wanted) {
  const text = new Passage(passage.text);
  return passage.sentences.flatMap(({ start, end }, i) =>
    wanted(i) ? [[i, shortened(text.slice(start, end), 90)]] : [],
  );
}

const freeSentences = (passage) => sentenceChoices(passage, (i) => !liesIn(passage.arguments, i));
const lastSentence = (free) => choice("Up to the sentence", "last", [["", "the same one"], ...free]);
const stretchIn = (data) =>
  data.get("first") ? [data.get("first"), data.get("last") || data.get("first")].map(Number) : null;

function replyControls({ record: { rebuttal }, point, replies }) {
  const free = freeSentences(rebuttal);
  const outcomes = named(["done", "promised", "explained", "declined", "disputed"]);
  const ticks = rebuttal.arguments.map((reply, j) => tick(shortened(reply.text, 130), "reply", j, replies.includes(j)));
  return [
    choice("Outcome", "outcome", [["", "none"], ...outcomes], point.outcome),
    ticks.length > 0 && h("fieldset", {}, h("legend", {}, "Replies to it"), ticks),
    free.length > 0 && [
      choice("Another reply, from the sentence", "first", [["", "none"], ...free]),
      lastSentence(free),
    ],
  ];
}

function pointDialog(row, id, change) {
  const { record, r, index, point } = row;
  const seams = sentenceChoices(record.review, (i) => point.first < i && i <= point.last);
  const controls = [
    choice("Status", "status", named(["answered", "unsure", "unanswered"]), point.status),
    choice("Kind", "kind", named(["request", "criticism", "remark", "praise"]), point.kind ?? "remark"),
    replyControls(row),
    seams.length > 0 && choice("Split it before the sentence", "split", [["", "do not split"], ...seams]),
    noteField(point.user_note),
  ];
  const correct = (records, data) => {
    const [status, kind, outcome, note] = ["status", "kind", "outcome", "note"].map((name) => data.get(name).trim());
    correctPoint(records, r, index, {
      status,
      kind,
      outcome,
      note,
      replies: data.getAll("reply").map(Number),
      passage: stretchIn(data),
    });
  };
  const form = openDialog(`Correct ${row.name}`, shortened(point.text, 400), controls, {
    Apply: (data) =>
      change((records) => {
        correct(records, data);
        if (data.get("split")) splitPoint(records, r, index, Number(data.get("split")));
        return id;
      }),
    "Dismiss: it is no point": (data) =>
      change((records) => {
        correct(records, data);
        dismissPoint(records, r, index);
      }),
  });
  // The status follows the links, so that a link just made is not dropped as "unanswered".
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "reply" && target.name !== "first") return;
    const data = new FormData(form);
    form.elements.status.value = data.has("reply") || data.get("first") ? "answered" : "unanswered";
  });
}

function newPointDialog(record, r, prefix, change) {
  const free = freeSentences(record.review);
  openDialog("Add a point", "", [choice("From the sentence", "first", free), lastSentence(free), noteField("")], {
    Add: (data) =>
      change((records) => {
        const fields = { kind: "request", user_note: data.get("note").trim() || undefined };
        return pointId(prefix, { r, index: addPoint(records, r, ...stretchIn(data), fields) });
      }),
  });
}

export function addPairControls(article, records, change) {
  const rows = pointRows(records);
  article.querySelectorAll("[data-live=review]").forEach((part, r) => {
    for (const row of rows[r]) {
      const id = pointId(article.id, row);
      part
        .querySelector(`#${id} .caption`)
        .append(button("Correct", () => pointDialog(row, id, change), { "aria-label": `Correct ${row.name}` }));
    }
    const { review } = records[r];
    if (review.sentences.every((_, i) => liesIn(review.arguments, i))) return;
    part.querySelector("h3").append(button("Add a point", () => newPointDialog(records[r], r, article.id, change)));
  });
}
