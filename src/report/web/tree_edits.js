// The corrections to a tree. Each changes the JSON in place, and leaves a tree.
import { own, setField } from "./pair_edits.js";
import { Passage } from "./paragraphs.js";
import { dependentsOf, outlineOf, rootOf, settleTree } from "./tree_structure.js";

// The units that one may hang under without making a circle.
export function possibleHeads(tree, index) {
  const below = new Set(outlineOf(tree, index).map((visit) => visit.index));
  return [...tree.units.keys()].filter((i) => !below.has(i));
}

function hang(unit, head, link, restatement = false) {
  own(Object.assign(unit, { head, function: link, restatement }));
}

// What hung under the old thesis now hangs under the new one, and so does the old thesis.
function makeThesis(tree, index) {
  const old = rootOf(tree);
  tree.clear_claim = true;
  if (old !== index) {
    for (const i of dependentsOf(tree, old)) own(tree.units[i]).head = index;
    hang(tree.units[old], index, "support");
  }
  hang(tree.units[index], null, "claim");
}

// A kind goes with a place in the tree, so the unit moves if it has to.
function giveKind(tree, index, kind) {
  if (kind === "thesis") return makeThesis(tree, index);
  const unit = tree.units[index];
  const root = rootOf(tree);
  const opposes = (i) => tree.units[i].role === "opp";
  if (kind === "reason" || kind === "conclusion") hang(unit, root, "support", kind === "conclusion");
  else if (kind === "counter-argument") hang(unit, opposes(unit.head) ? root : unit.head, "attack");
  else if (kind !== "rebuttal") hang(unit, unit.head, "support");
  else {
    const objections = possibleHeads(tree, index).filter(opposes);
    if (objections.length === 0) throw new Error("A rebuttal answers a counter-argument. Mark that one first.");
    hang(unit, opposes(unit.head) ? unit.head : (objections.findLast((i) => i < index) ?? objections[0]), "attack");
  }
  unit.kind = kind;
}

export function correctUnit(tree, index, { kind, head, link, note }) {
  const unit = tree.units[index];
  const newKind = kind !== unit.kind;
  if (unit.head !== null && (head !== unit.head || link !== unit.function)) hang(unit, head, link);
  if (unit.head !== null && newKind) giveKind(tree, index, kind);
  else if (newKind) {
    tree.clear_claim = kind === "thesis";
    own(unit);
  }
  setField(unit, "user_note", note);
}

// The sentences that were left out of the tree, since the thesis may be among them.
export function leftOutSentences(tree) {
  const splitter = new Intl.Segmenter(tree.language === "ru" ? "ru" : "en", { granularity: "sentence" });
  const length = (text) => [...text].length;
  return tree.left_out.flatMap(({ start, text }) =>
    [...splitter.segment(text.replace(/[\r\n]/g, " "))]
      .filter(({ segment }) => /[\p{L}\p{N}]/u.test(segment))
      .map(({ index, segment }) => {
        const from = start + length(text.slice(0, index + segment.search(/\S/)));
        return { start: from, end: from + length(segment.trim()), text: segment.trim() };
      }),
  );
}

// Returns the new unit's index.
export function addUnit(tree, { start, end }, kind) {
  const text = new Passage(tree.text);
  const stretch = (from, to) => ({ start: from, end: to, text: text.slice(from, to) });
  const isSpace = (at) => /\s/.test(text.characters[at]);
  tree.left_out = tree.left_out.flatMap((part) => {
    if (part.end <= start || part.start >= end) return [part];
    let [before, after] = [start, end];
    while (before > part.start && isSpace(before - 1)) before -= 1;
    while (after < part.end && isSpace(after)) after += 1;
    return [stretch(part.start, before), stretch(after, part.end)]
      .filter((rest) => rest.text)
      .map((rest) => ({ ...rest, reason: part.reason }));
  });
  const index = tree.units.filter((unit) => unit.start < start).length;
  for (const unit of tree.units) if (unit.head !== null && unit.head >= index) unit.head += 1;
  const root = rootOf(tree);
  const head = kind === "evidence" && index > 0 ? index - 1 : root + (root >= index ? 1 : 0);
  tree.units.splice(index, 0, { ...stretch(start, end), head, function: "support" });
  settleTree(tree);
  giveKind(tree, index, kind);
  return index;
}
