// The corrections to a review's result. Each changes the JSON in place.
import { Passage } from "./paragraphs.js";

// What the user has set has no probability.
export function own(item) {
  item.corrected = true;
  delete item.probability;
  delete item.answered;
  return item;
}

export function setField(item, key, value) {
  if (value) item[key] = value;
  else delete item[key];
}

function place(passage, argument, first, last) {
  const [start, end] = [passage.sentences[first].start, passage.sentences[last].end];
  return own(Object.assign(argument, { start, end, first, last, text: new Passage(passage.text).slice(start, end) }));
}

// `side` is "review" or "rebuttal". Returns the new argument's index.
function insertArgument(record, side, fields, first, last) {
  const all = record[side].arguments;
  if (first > last) throw new Error("The first sentence must not come after the last.");
  if (all.some((other) => other.first <= last && first <= other.last)) {
    throw new Error(`These sentences overlap another ${side === "review" ? "point" : "reply"}.`);
  }
  const index = all.filter((other) => other.first < first).length;
  all.splice(index, 0, place(record[side], fields, first, last));
  for (const pair of record.pairs) if (pair[side] >= index) pair[side] += 1;
  return index;
}

// A new point takes the next free number, so that the numbers already cited stay true.
function nextNumber(record, r) {
  if (!record.input) return undefined;
  const parts = record.review.arguments.filter(({ number }) => number).map(({ number }) => number.split("."));
  return `${parts[0]?.[0] ?? `R${r + 1}`}.${Math.max(0, ...parts.map((part) => Number(part[1]) || 0)) + 1}`;
}

function leaveGroup(records, point) {
  for (const other of records.flatMap((record) => record.review.arguments)) {
    const rest = other === point ? [] : (other.also_raised ?? []).filter((number) => number !== point.number);
    setField(other, "also_raised", rest.length > 0 && rest);
  }
}

export function addPoint(records, r, first, last, fields = { kind: "request" }) {
  const record = records[r];
  const point = { status: "unanswered", ...fields };
  setField(point, "number", point.kind !== "praise" && nextNumber(record, r));
  const index = insertArgument(record, "review", point, first, last);
  const apart = (record.dismissed ?? []).filter((span) => span.last < first || span.first > last);
  setField(record, "dismissed", apart.length > 0 && apart);
  return index;
}

// Both halves keep the point's status and replies.
export function splitPoint(records, r, index, sentence) {
  const record = records[r];
  const point = record.review.arguments[index];
  const { last, status, kind, aspect, outcome, left_out } = point;
  place(record.review, point, point.first, sentence - 1);
  const second = addPoint(records, r, sentence, last, { status, kind, aspect, outcome, left_out });
  setReplies(record, second, repliesOf(record, index));
}

export function dismissPoint(records, r, index) {
  const record = records[r];
  const point = record.review.arguments[index];
  leaveGroup(records, point);
  record.review.arguments.splice(index, 1);
  record.pairs = record.pairs.filter((pair) => pair.review !== index);
  for (const pair of record.pairs) if (pair.review > index) pair.review -= 1;
  record.dismissed = [
    ...(record.dismissed ?? []),
    { first: point.first, last: point.last, user_note: point.user_note },
  ];
  record.dismissed.sort((a, b) => a.first - b.first);
}

export const repliesOf = (record, index) =>
  record.pairs.filter((pair) => pair.review === index).map((pair) => pair.rebuttal);

function setReplies(record, index, replies) {
  const had = repliesOf(record, index);
  record.pairs = record.pairs.filter((pair) => pair.review !== index || replies.includes(pair.rebuttal));
  for (const rebuttal of replies) if (!had.includes(rebuttal)) record.pairs.push(own({ review: index, rebuttal }));
  record.pairs.sort((a, b) => a.review - b.review || a.rebuttal - b.rebuttal);
}

// `passage` is the first and last sentence of a reply that the model did not find, or null.
export function correctPoint(records, r, index, { status, kind, outcome, replies, passage, note }) {
  const record = records[r];
  const point = record.review.arguments[index];
  const state = () => JSON.stringify([point.status, point.kind ?? "remark", point.outcome, repliesOf(record, index)]);
  const before = state();
  const answered = status !== "unanswered";
  setReplies(record, index, answered ? replies : []);
  if (answered && passage) {
    const added = insertArgument(record, "rebuttal", {}, ...passage);
    setReplies(record, index, [...repliesOf(record, index), added]);
  }
  point.status = status;
  if (kind !== (point.kind ?? "remark")) point.kind = kind;
  if (kind === "praise") leaveGroup(records, point);
  else if (!point.number) setField(point, "number", nextNumber(record, r));
  setField(point, "outcome", answered && outcome);
  if (answered) delete point.left_out;
  setField(point, "user_note", note);
  if (state() !== before) own(point);
}
