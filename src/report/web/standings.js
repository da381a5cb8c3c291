// What follows from a thread's points, as in the library's still_to_answer and ledger_of.
import { counted, gapWords } from "./wording.js";

// Sorts by a list of numbers, and keeps the order of ties.
export function sortedBy(items, keysOf) {
  const keyed = items.map((item) => [keysOf(item), item]);
  keyed.sort(([a], [b]) => a.map((key, i) => key - b[i]).find((difference) => difference !== 0) ?? 0);
  return keyed.map(([, item]) => item);
}

export const hasReplies = (records) =>
  records[0].input === "letter" || records.some((record) => record.rebuttal.sentences.length > 0);

const isRemark = (point) => (point.kind ?? "remark") === "remark";

function gapOf(point, replies) {
  if (point.kind === "praise") return null;
  if (point.left_out) return "left_out";
  if (point.status === "unanswered") return "unanswered";
  if (!point.corrected && replies.length > 0 && replies.every((reply) => reply.refers_to)) return "elsewhere";
  return point.status === "unsure" ? "unsure" : null;
}

function toneOf(point, gap, replied) {
  if (!gap) return point.kind === "praise" ? "plain" : "good";
  if (!replied) return "pro";
  return gap === "unanswered" || gap === "left_out" ? "bad" : "doubt";
}

// A list of rows for each review.
export function pointRows(records) {
  const replied = hasReplies(records);
  return records.map((record, r) =>
    record.review.arguments.map((point, index) => {
      const replies = record.pairs.filter((pair) => pair.review === index).map((pair) => pair.rebuttal);
      const gap = gapOf(
        point,
        replies.map((reply) => record.rebuttal.arguments[reply]),
      );
      const number = record.input ? (point.number ?? "") : `${index + 1}`;
      const name = /^\d/.test(number) ? `Point ${number}` : number || "Praise";
      const settled = point.kind === "praise" ? "praise" : "answered";
      const state = gap ? (replied ? gapWords[gap] : "to answer") : settled;
      return { record, r, index, point, replies, gap, number, name, state, tone: toneOf(point, gap, replied) };
    }),
  );
}

export function openRows(rows, inThread = true) {
  return sortedBy(
    rows.filter((row) => row.gap),
    ({ gap, point }) => [
      { unsure: 2, elsewhere: 4 }[gap] ?? (isRemark(point) ? 3 : 0),
      isRemark(point),
      inThread ? -(point.also_raised?.length ?? 0) : 0,
    ],
  );
}

export function tally(rows) {
  const count = (state) => rows.filter((row) => row.state === state).length;
  if (count("to answer") > 0) return `${counted(count("to answer"), "point")} to answer`;
  const states = ["answered", ...Object.values(gapWords)].filter(count);
  if (states.length === 0) return "No point that asks for an answer was found";
  return `${counted(rows.length - count("praise"), "point")}: ${states.map((state) => `${count(state)} ${state}`).join(", ")}`;
}

export const standingNames = ["open", "promised", "refused", "done"];

function standingOf({ gap, point }) {
  if (gap) return 0;
  return { promised: 1, declined: 2, disputed: 2 }[point.outcome] ?? 3;
}

export function ledgerOf(rows) {
  const concerns = [];
  for (const row of rows.filter(({ point }) => point.kind !== "praise")) {
    const like = concerns.find(([first]) => row.point.also_raised?.includes(first.number));
    if (like) like.push(row);
    else concerns.push([row]);
  }
  const isSlight = ({ point }) => point.aspect === "clarity" || isRemark(point);
  const lines = concerns.map((like) => {
    const points = sortedBy(like, (row) => [standingOf(row), row.point.status === "unsure"]);
    return { standing: standingOf(points[0]), points };
  });
  return sortedBy(lines, ({ standing, points }) => {
    const { status, start, end } = points[0].point;
    return [standing, points.every(isSlight), status === "unsure", -points.length, start - end];
  });
}

// Brings the fields that sum the points up into line with them.
export function settlePairs(records) {
  const rows = pointRows(records);
  records.forEach((record, r) => {
    record.unanswered = rows[r].filter(({ point }) => point.status === "unanswered").map(({ index }) => index);
    record.to_answer = openRows(rows[r], false).map(({ index, gap }) => ({ review: index, gap }));
  });
  if (!records[0].ledger) return;
  records[0].ledger = ledgerOf(rows.flat()).map(({ standing, points }) => ({
    standing: standingNames[standing],
    points: points.map(({ number }) => number),
  }));
}
