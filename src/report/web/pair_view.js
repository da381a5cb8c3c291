// Draws again what html/thread_view.cpp and html/side_by_side.cpp wrote.
import { fill, h, noteBox, pane, pill, tag } from "./dom.js";
import { ledgerView, pointId } from "./ledger_view.js";
import { Passage } from "./paragraphs.js";
import { hasReplies, pointRows, tally } from "./standings.js";
import { correctedMark, likelihood, pointWording, replyWording, roughPercent } from "./wording.js";

export const liesIn = (spans, sentence) => spans.some(({ first, last }) => first <= sentence && sentence <= last);
const jump = (id, words) => [h("a", { class: "jump", href: `#${id}` }, words), " "];

function block(id, tone, caption, text, argument) {
  const attributes = { class: `block ${tone}`, id, tabindex: -1, "data-part": true };
  return h(
    "div",
    attributes,
    h("div", { class: "caption" }, caption),
    text.nodes(argument.start, argument.end),
    noteBox(argument.user_note),
  );
}

function pointCaption(row, prefix, replied) {
  const { point } = row;
  const praise = point.kind === "praise";
  const odds = `a reply is ${likelihood(point.answered)} (${roughPercent(point.answered)}%)`;
  return [
    (!praise || row.replies.length > 0) && [h("b", {}, row.name), " "],
    pill(row.state),
    !praise && [tag(pointWording(point)), tag(point.outcome), tag(replied && !point.corrected && odds)],
    tag(point.corrected && correctedMark),
    tag(point.also_raised && `like ${point.also_raised.join(", ")}`),
    row.replies.map((reply) =>
      jump(`${prefix}r${row.r}a${reply}`, point.status === "answered" ? "reply →" : "possible reply →"),
    ),
  ];
}

function reviewPane(text, rows, prefix, replied) {
  const blocks = rows.map((row, i) => [
    text.nodes(rows[i - 1]?.point.end ?? 0, row.point.start),
    block(pointId(prefix, row), row.tone, pointCaption(row, prefix, replied), text, row.point),
  ]);
  return pane("h3", "Review", [blocks, text.nodes(rows.at(-1)?.point.end ?? 0)]);
}

function replyBlock(text, reply, points, id, prefix) {
  const sure = points.some(({ point }) => point.status === "answered");
  const [name, tone] =
    points.length === 0
      ? ["Reply, not matched to a point", "plain"]
      : sure
        ? ["Reply", "good"]
        : ["Possible reply", "doubt"];
  const links = points.map((row) => jump(pointId(prefix, row), `← ${row.name}`));
  return block(
    id,
    tone,
    [h("b", {}, name), " ", tag(replyWording(reply)), tag(reply.corrected && correctedMark), links],
    text,
    reply,
  );
}

function rebuttalPane(record, text, rows, r, prefix) {
  if (record.rebuttal.sentences.length === 0)
    return pane("h3", "Rebuttal", h("p", {}, "No reply to this review was found."));
  const parts = [...(record.parts ?? [])];
  const nodes = [];
  let done = 0;
  const plainUntil = (end) => {
    while (parts.length > 0 && parts[0].start <= end) {
      const { start, title, note, general } = parts.shift();
      nodes.push(
        text.nodes(done, start),
        (title || note || general) && h("h4", {}, title || note, " ", tag(general && "to all reviewers")),
      );
      done = Math.max(done, start);
    }
    nodes.push(text.nodes(done, end));
  };
  record.rebuttal.arguments.forEach((reply, j) => {
    plainUntil(reply.start);
    nodes.push(
      replyBlock(
        text,
        reply,
        rows.filter((row) => row.replies.includes(j)),
        `${prefix}r${r}a${j}`,
        prefix,
      ),
    );
    done = reply.end;
  });
  plainUntil(Infinity);
  return pane("h3", "Rebuttal", nodes);
}

function listsUnder({ review, dismissed = [] }, text, pressing) {
  const words = ({ first, last }) => text.slice(review.sentences[first].start, review.sentences[last].end);
  const list = (title, spans) =>
    spans.length > 0 && [
      h("p", {}, h("b", {}, title)),
      h(
        "ul",
        {},
        spans.map((span) => h("li", {}, words(span), noteBox(span.user_note))),
      ),
    ];
  const stray = pressing
    .filter((i) => !liesIn([...review.arguments, ...dismissed], i))
    .map((i) => ({ first: i, last: i }));
  return [
    list("Check these too: they ask or criticise, but lie in no point", stray),
    list("Dismissed by you", dismissed),
  ];
}

function chipsOf(rows, prefix) {
  const chips = rows
    .filter(({ point }) => point.kind !== "praise")
    .map((row) => {
      const title = `${row.name}: ${row.state}`;
      const attributes = { class: `chip ${row.tone}`, href: `#${pointId(prefix, row)}`, title, "aria-label": title };
      return [h("a", attributes, row.number.split(".").at(-1)), " "];
    });
  return [chips, h("div", { class: "tag" }, tally(rows))];
}

export function drawPairs(article, records, layouts, indexRow) {
  const rows = pointRows(records);
  const replied = hasReplies(records);
  const prefix = article.id;
  for (const node of [article.querySelector(".lead"), indexRow?.lastElementChild])
    if (node) fill(node, tally(rows.flat()));
  fill(article.querySelector("[data-live=ledger]"), ledgerView(records, rows.flat(), prefix));
  article.querySelectorAll("[data-live=chips]").forEach((cell, r) => {
    fill(cell, chipsOf(rows[r], prefix));
  });
  article.querySelectorAll("[data-live=review]").forEach((part, r) => {
    const [review, rebuttal] = ["review", "rebuttal"].map(
      (side) => new Passage(records[r][side].text, layouts[r][side]),
    );
    const panes = [
      reviewPane(review, rows[r], prefix, replied),
      replied && rebuttalPane(records[r], rebuttal, rows[r], r, prefix),
    ];
    fill(
      part,
      h("div", { class: replied ? "sides" : "sides alone" }, panes),
      listsUnder(records[r], review, layouts[r].pressing),
    );
  });
}
