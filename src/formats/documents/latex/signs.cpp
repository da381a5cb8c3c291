// Commands that print a sign, a letter or an accent.
#include "formats/documents/latex/reader.h"

namespace argmine::formats::latex {
namespace {

// These belong to the word after them, so the space that ends their name is no space: "Stra\ss e".
const Spellings& tight_signs() {
  static const Spellings signs = spellings(
      "ss=ß o=ø O=Ø l=ł L=Ł aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ i=i j=j dh=ð DH=Ð th=þ TH=Þ dj=đ DJ=Đ ng=ŋ "
      "textmu=μ "
      "textmugreek=μ upmu=μ mu=μ textdegree=° textdollar=$ pounds=£ textsterling=£ textyen=¥ textquoteleft=‘ "
      "textquoteright=’ textquotesingle=' textquotedbl=\" textquotedblleft=“ lq=‘ rq=’ glqq=„ glq=‚ "
      "quotedblbase=„ guillemotleft=« guillemetleft=« guilsinglleft=‹ textexclamdown=¡ textquestiondown=¿ "
      "textbackslash=\\ backslash=\\ textunderscore=_ slash=/ textslash=/ textfractionsolidus=/ textminus=− "
      "textasciitilde=~ texttildelow=~ textasciicircum=^ textbraceleft={ lbrack=[ %=% &=& #=# $=$ _=_ {={ "
      "}=}");
  return signs;
}

// These end a word, so the space after them is meant.
const Spellings& loose_signs() {
  static const Spellings signs = spellings(
      "ldots=… dots=… cdots=… textellipsis=… LaTeX=LaTeX LaTeXe=LaTeX2e TeX=TeX BibTeX=BibTeX S=§ P=¶ "
      "textsection=§ textparagraph=¶ textregistered=® texttrademark=™ copyright=© textcopyright=© "
      "textperthousand=‰ perthousand=‰ permil=‰ textpertenthousand=‱ textpercent=% textcelsius=°C "
      "textcentigrade=°C textohm=Ω textmho=℧ textnumero=№ textonehalf=½ textonequarter=¼ textthreequarters=¾ "
      "textonesuperior=¹ texttwosuperior=² textthreesuperior=³ textordfeminine=ª textordmasculine=º dag=† "
      "ddag=‡ "
      "dagger=† ddagger=‡ textdagger=† textdaggerdbl=‡ checkmark=✓ Checkmark=✓ textquotedblright=” grqq=“ "
      "grq=‘ "
      "guillemotright=» guillemetright=» guilsinglright=› textbraceright=} rbrack=] textbullet=• bullet=• "
      "textopenbullet=◦ prime=′ textprime=′ infty=∞ textinfty=∞ textcent=¢ male=♂ female=♀ eg=e.g. ie=i.e. "
      "alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ "
      "lambda=λ nu=ν xi=ξ omicron=ο pi=π rho=ρ sigma=σ varsigma=ς tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ "
      "omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω textalpha=α "
      "textbeta=β textgamma=γ textdelta=δ textepsilon=ε textzeta=ζ texteta=η texttheta=θ textiota=ι "
      "textkappa=κ "
      "textlambda=λ textnu=ν textxi=ξ textomikron=ο textpi=π textrho=ρ textsigma=σ textvarsigma=ς texttau=τ "
      "textupsilon=υ textphi=φ textchi=χ textpsi=ψ textomega=ω textGamma=Γ textDelta=Δ textTheta=Θ "
      "textLambda=Λ "
      "textXi=Ξ textPi=Π textSigma=Σ textUpsilon=Υ textPhi=Φ textPsi=Ψ textOmega=Ω upalpha=α upbeta=β "
      "upgamma=γ "
      "updelta=δ");
  return signs;
}

// These stand between two things, and have a space after them if they have one before.
const Spellings& joining_signs() {
  static const Spellings signs = spellings(
      "textless=< textgreater=> textleq=≤ textgeq=≥ le=≤ leq=≤ leqslant=≤ ge=≥ geq=≥ geqslant=≥ ll=≪ gg=≫ "
      "ne=≠ "
      "neq=≠ textneq=≠ textequals== equiv=≡ approx=≈ textapprox=≈ sim=∼ simeq=≃ lesssim=≲ gtrsim=≳ propto=∝ "
      "textpm=± pm=± textmp=∓ mp=∓ texttimes=× times=× textdiv=÷ div=÷ cdot=· textperiodcentered=· "
      "textplus=+ "
      "textlnot=¬ textsurd=√ surd=√ circ=∘ ast=* textasteriskcentered=* star=⋆ textbar=| textbardbl=‖ "
      "textbrokenbar=¦ textlangle=⟨ textrangle=⟩ langle=⟨ rangle=⟩ textendash=– textemdash=— "
      "textrightarrow=→ "
      "rightarrow=→ to=→ longrightarrow=→ textleftarrow=← leftarrow=← leftrightarrow=↔ Rightarrow=⇒ "
      "Longrightarrow=⇒ implies=⇒ Leftarrow=⇐ Leftrightarrow=⇔ iff=⇔ textuparrow=↑ uparrow=↑ textdownarrow=↓ "
      "downarrow=↓ euro=€ texteuro=€ EUR=€ diameter=⌀ blacksquare=■ blacktriangleright=▶ triangleright=▷");
  return signs;
}

const Spellings& accent_marks() {
  static const Spellings marks = spellings(
      "`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 \"=\u0308 r=\u030A H=\u030B v=\u030C "
      "d=\u0323 c=\u0327 k=\u0328 b=\u0331 t=\u0361");
  return marks;
}

void read_sign(Reader& reader, const Token& token) {
  if (is_tight_sign(token)) return reader.write(tight_signs().at(token.name()));
  const bool loose = loose_signs().contains(token.name());
  const bool spaced = token.spaced && (loose || reader.page.after_space());
  reader.write((loose ? loose_signs() : joining_signs()).at(token.name()));
  if (spaced) reader.in.put_back({loose ? soft_space : plain_space});
}

void read_accent(Reader& reader, const Token& token) {
  const std::u32string letters = reader.text_of(reader.in.argument());
  if (letters.empty()) return reader.write(text::to_utf32(token.name()));
  const std::string accented = text::compose(text::to_utf8(letters[0] + accent_marks().at(token.name())));
  reader.write(text::to_utf32(accented) + letters.substr(1));
}

void write_code_point(Reader& reader, long long code) {
  const auto c = static_cast<char32_t>(code);
  if (code >= U' ' && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)) reader.write({&c, 1});
}

}  // namespace

bool is_tight_sign(const Token& token) { return tight_signs().contains(token.name()); }

void add_signs(Commands& commands) {
  for (const Spellings* signs : {&tight_signs(), &loose_signs(), &joining_signs()}) {
    for (const auto& sign : *signs) commands.add(sign.first, read_sign);
  }
  for (const auto& accent : accent_marks()) commands.add(accent.first, read_accent);
  commands.rewrite("etal", "", R"(et al.\xspace)");
  commands.rewrite("textcircled", "m", "(#1)");
  commands.add("char", [](Reader& reader, const Token&) { write_code_point(reader, take_number(reader)); });
  commands.add("symbol", [](Reader& reader, const Token&) {
    write_code_point(reader, evaluate(reader, reader.in.argument()));
  });
  // Zapf Dingbats, in the order that Unicode took over.
  commands.add("ding", [](Reader& reader, const Token&) {
    const long long code = evaluate(reader, reader.in.argument());
    write_code_point(reader, code > 32 && code < 127    ? 0x26E0 + code
                             : code > 171 && code < 182 ? 0x2460 + code - 172
                                                        : U'•');
  });
}

}  // namespace argmine::formats::latex
