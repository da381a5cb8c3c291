// Turns the TeX that rebuttals use into MathML, which browsers draw by themselves.
const signsOf = (list) =>
  new Map(
    list
      .trim()
      .split(/\s+/)
      .map((entry) => entry.split(":")),
  );

const letterSigns = signsOf(`alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ
  lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ
  Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω ell:ℓ infty:∞ partial:∂ nabla:∇ top:⊤ emptyset:∅ %:% _:_ #:# &:&`);
const operatorSigns = signsOf(`pm:± mp:∓ times:× cdot:⋅ div:÷ le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ approx:≈ sim:∼ simeq:≃
  equiv:≡ propto:∝ ll:≪ gg:≫ in:∈ notin:∉ subset:⊂ subseteq:⊆ cup:∪ cap:∩ setminus:∖ to:→ rightarrow:→ leftarrow:←
  Rightarrow:⇒ mapsto:↦ uparrow:↑ downarrow:↓ sum:∑ prod:∏ int:∫ forall:∀ exists:∃ circ:∘ odot:⊙ otimes:⊗ oplus:⊕ ast:∗
  star:⋆ dagger:† mid:∣ |:‖ Vert:‖ langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ dots:… ldots:… cdots:⋯ {:{ }:}`);
const accentSigns = signsOf("hat:^ widehat:^ tilde:~ widetilde:~ bar:¯ overline:¯ vec:→ dot:˙");
const functionNames = /^(log|ln|exp|sin|cos|tan|tanh|max|min|arg|sup|inf|lim|det|Pr)$/;
// Where each alphabet's capitals start in Unicode, and the letters that it has elsewhere.
const alphabets = new Map([
  ["mathcal", [0x1d49c, signsOf("B:ℬ E:ℰ F:ℱ H:ℋ I:ℐ L:ℒ M:ℳ R:ℛ")]],
  ["mathbb", [0x1d538, signsOf("C:ℂ H:ℍ N:ℕ P:ℙ Q:ℚ R:ℝ Z:ℤ")]],
]);

const mathSpace = new DOMParser().parseFromString("<math></math>", "text/html").body.firstChild.namespaceURI;

function m(name, children, attributes = {}) {
  const node = document.createElementNS(mathSpace, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...[children].flat());
  return node;
}

class TexReader {
  constructor(source) {
    this.tokens = source.match(/\\[a-zA-Z]+|\\.|\s+|./gsu) ?? [];
  }

  peek() {
    while (this.tokens[0]?.trim() === "") this.tokens.shift();
    return this.tokens[0];
  }

  take() {
    if (this.peek() === undefined) throw new SyntaxError("the formula ends early");
    return this.tokens.shift();
  }

  row(end) {
    const items = [];
    while (this.peek() !== end) items.push(this.scripted());
    this.tokens.shift();
    return m("mrow", items);
  }

  scripted() {
    let digits = "";
    while (/^\d$/.test(this.tokens[0]) || (digits && this.tokens[0] === "." && /^\d$/.test(this.tokens[1])))
      digits += this.tokens.shift();
    const base = digits ? m("mn", digits) : "^_".includes(this.peek()) ? m("mrow", []) : this.atom();
    const scripts = {};
    while (this.peek() === "^" || this.peek() === "_") {
      const sign = this.take();
      if (scripts[sign]) throw new SyntaxError("a double script");
      scripts[sign] = this.atom();
    }
    const { _: below, "^": above } = scripts;
    if (below && above) return m("msubsup", [base, below, above]);
    return below || above ? m(below ? "msub" : "msup", [base, below ?? above]) : base;
  }

  words() {
    if (this.peek() !== "{") return this.take();
    const inside = this.tokens.splice(0, this.tokens.indexOf("}") + 1).slice(1, -1);
    if (inside.length === 0 || inside.some((token) => /^(\{|\\[a-zA-Z])/.test(token)))
      throw new SyntaxError("not plain words");
    return inside.map((token) => token.replace(/^\\/, "").replace(/\s+/, "\u00a0")).join("");
  }

  atom() {
    const token = this.take();
    if (token === "{") return this.row("}");
    if (token.startsWith("\\")) return this.command(token.slice(1));
    if (/[}&]/.test(token)) throw new SyntaxError("a stray sign");
    if (/[\p{L}\d]/u.test(token)) return m(/\d/.test(token) ? "mn" : "mi", token);
    return m("mo", { "-": "−", "'": "′" }[token] ?? token, { stretchy: false });
  }

  command(name) {
    if (letterSigns.has(name)) return m("mi", letterSigns.get(name));
    if (operatorSigns.has(name)) return m("mo", operatorSigns.get(name), { stretchy: false });
    if (functionNames.test(name)) return m("mo", name, { lspace: "0.1em", rspace: "0.1em" });
    if (accentSigns.has(name)) return m("mover", [this.atom(), m("mo", accentSigns.get(name))], { accent: true });
    if (/^[dt]?frac$/.test(name)) return m("mfrac", [this.atom(), this.atom()]);
    if (name === "sqrt" && this.peek() !== "[") return m("msqrt", this.atom());
    if (/^(text|textrm|textit|mathrm|operatorname)$/.test(name)) return m("mtext", this.words());
    if (name === "textbf") return m("mtext", this.words(), { class: "bold" });
    if (/^(mathbf|boldsymbol|bm)$/.test(name)) return m("mrow", this.atom(), { class: "bold" });
    if (/^(left|right|[bB]igg?[lr]?)$/.test(name)) return this.atom();
    if (/^([,;:! ]|q?quad)$/.test(name)) return m("mspace", [], { width: "0.2em" });
    if (!alphabets.has(name)) throw new SyntaxError("an unknown command");
    const [start, odd] = alphabets.get(name);
    return m(
      "mi",
      this.words().replace(/[A-Z]/g, (c) => odd.get(c) ?? String.fromCodePoint(start + c.charCodeAt(0) - 65)),
    );
  }
}

// Null where any of it is not understood: the source is then better than a guess.
export function formula(source) {
  try {
    return source.length > 2000 ? null : m("math", new TexReader(source).row(undefined), { alttext: source });
  } catch {
    return null;
  }
}
