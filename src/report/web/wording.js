// The words of report/confidence.cpp and report/pair_wording.cpp.
export const correctedMark = "corrected by you";
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const oneLine = (text) => text.replace(/\s+/g, " ").trim();

export function shortened(text, length) {
  const line = [...oneLine(text)];
  if (line.length <= length) return line.join("");
  const space = line.lastIndexOf(" ", length);
  return `${line.slice(0, space < 0 ? length : space).join("")} …`;
}

export const roughPercent = (probability) => Math.min(Math.max(5 * Math.round(20 * probability), 5), 95);

export function likelihood(probability) {
  const percent = roughPercent(probability);
  if (percent >= 70) return percent >= 90 ? "very likely" : "likely";
  if (percent > 35) return "uncertain";
  return percent > 10 ? "unlikely" : "very unlikely";
}

const aspectWords = new Map([
  ["substance", "substance"],
  ["clarity", "clarity"],
  ["soundness-correctness", "soundness"],
  ["originality", "originality"],
  ["motivation-impact", "motivation or impact"],
  ["meaningful-comparison", "comparison with other work"],
  ["replicability", "replicability"],
]);

export function pointWording({ kind = "remark", aspect }) {
  if (kind === "remark") return "";
  return aspectWords.has(aspect) ? `${kind}, about ${aspectWords.get(aspect)}` : kind;
}

const actionWords = new Map([
  ["done", "done"],
  ["by-cr", "promised for the final version"],
  ["future", "left to future work"],
  ["concede-criticism", "concedes"],
  ["mitigate-criticism", "plays it down"],
  ["reject-criticism", "rejects the criticism"],
  ["reject-request", "declines the request"],
  ["refute-question", "disputes the question"],
  ["contradict-assertion", "contradicts the reviewer"],
  ["followup", "asks back"],
]);

export const replyWording = (reply) =>
  reply.refers_to ? `refers to ${reply.refers_to}` : actionWords.get(reply.action);

export const gapWords = {
  elsewhere: "refers elsewhere",
  unsure: "unsure",
  unanswered: "unanswered",
  left_out: "left out of the letter",
};
