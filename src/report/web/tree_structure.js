// What follows from a tree's links, as in the library's complete and findings_of.
export const rootOf = ({ units }) => units.findIndex(({ head }) => head === null);
export const dependentsOf = ({ units }, index) => units.flatMap(({ head }, i) => (head === index ? [i] : []));

// A unit and all that hangs under it, each with its depth.
export function outlineOf(tree, top = rootOf(tree)) {
  const outline = [];
  const open = [{ index: top, depth: 0 }];
  while (open.length > 0) {
    const { index, depth } = open.pop();
    outline.push({ index, depth });
    for (const dependent of dependentsOf(tree, index).reverse()) open.push({ index: dependent, depth: depth + 1 });
  }
  return outline;
}

function fittingKind(tree, unit) {
  if (unit.head === null) return tree.clear_claim ? "thesis" : "none";
  if (unit.function === "attack") return unit.role === "opp" ? "counter-argument" : "rebuttal";
  const underRoot = tree.units[unit.head].head === null;
  if (unit.restatement && underRoot) return "conclusion";
  if (["none", "lead", "evidence"].includes(unit.kind)) return unit.kind;
  if (unit.kind === "conclusion" && unit.role === "pro") return "conclusion";
  return underRoot ? "reason" : "evidence";
}

function findingsOf(tree) {
  if (!tree.clear_claim) return [{ kind: "no_thesis", unit: null }];
  const findings = tree.units.some(({ kind }) => kind === "counter-argument")
    ? []
    : [{ kind: "no_counter_argument", unit: null }];
  tree.units.forEach(({ kind, probability = 1, needs_work }, unit) => {
    const lacks = (wanted) =>
      probability >= 0.5 && !dependentsOf(tree, unit).some((i) => tree.units[i].function === wanted);
    if (kind === "reason" && lacks("support")) findings.push({ kind: "reason_without_evidence", unit });
    if (kind === "counter-argument" && lacks("attack")) findings.push({ kind: "unanswered_objection", unit });
    if (needs_work) findings.push({ kind: "needs_work", unit });
  });
  return findings;
}

export function settleTree(tree) {
  for (const { index } of outlineOf(tree)) {
    const unit = tree.units[index];
    const agrees = unit.head === null || (tree.units[unit.head].role === "pro") === (unit.function === "support");
    unit.role = agrees ? "pro" : "opp";
    unit.kind = fittingKind(tree, unit);
  }
  tree.findings = findingsOf(tree);
}
