#include "report/latex.h"

#include <fmt/format.h>

#include <map>

#include "text/unicode.h"

namespace argmine::report {
namespace {

// Signs that reviews use and that pdflatex does not take as they are.
const std::map<char32_t, std::string_view> math_signs = {
    {U'α', "alpha"},   {U'β', "beta"},    {U'γ', "gamma"}, {U'δ', "delta"},  {U'ε', "varepsilon"},
    {U'ϵ', "epsilon"}, {U'ζ', "zeta"},    {U'η', "eta"},   {U'θ', "theta"},  {U'κ', "kappa"},
    {U'λ', "lambda"},  {U'μ', "mu"},      {U'ν', "nu"},    {U'ξ', "xi"},     {U'π', "pi"},
    {U'ρ', "rho"},     {U'σ', "sigma"},   {U'τ', "tau"},   {U'φ', "varphi"}, {U'ϕ', "phi"},
    {U'χ', "chi"},     {U'ψ', "psi"},     {U'ω', "omega"}, {U'Γ', "Gamma"},  {U'Δ', "Delta"},
    {U'Θ', "Theta"},   {U'Λ', "Lambda"},  {U'Π', "Pi"},    {U'Σ', "Sigma"},  {U'Φ', "Phi"},
    {U'Ψ', "Psi"},     {U'Ω', "Omega"},   {U'≤', "leq"},   {U'≥', "geq"},    {U'≈', "approx"},
    {U'≠', "neq"},     {U'∼', "sim"},     {U'∈', "in"},    {U'∞', "infty"},  {U'∑', "sum"},
    {U'∇', "nabla"},   {U'∂', "partial"}, {U'√', "surd"},  {U'ℓ', "ell"}};

std::string latex_text(const std::string& words) {
  static const std::map<char32_t, std::string_view> named = {{U'\\', "\\textbackslash{}"},
                                                             {U'^', "\\textasciicircum{}"},
                                                             {U'~', "\\textasciitilde{}"},
                                                             {U'−', "$-$"}};
  const std::u32string wide = text::to_utf32(words);
  std::string out;
  for (std::size_t i = 0; i < wide.size(); ++i) {
    const char32_t c = wide[i];
    if (const auto name = named.find(c); name != named.end()) {
      out += name->second;
    } else if (const auto sign = math_signs.find(c); sign != math_signs.end()) {
      out += fmt::format("$\\{}$", sign->second);
    } else {
      if (std::u32string_view(U"{}$&#_%").find(c) != std::u32string_view::npos) out += '\\';
      out += text::to_utf8(wide.substr(i, 1));
      // TeX would join "--" or "<<" into another sign.
      if (wide[i + 1] == c && std::u32string_view(U"-<>,").find(c) != std::u32string_view::npos) out += "{}";
    }
  }
  return out;
}

}  // namespace

std::string latex_file(const std::vector<formats::office::Paragraph>& paragraphs) {
  using enum formats::office::Paragraph::Style;
  std::string page = R"(% For a script other than Latin, use lualatex with a font that has it.
\documentclass[11pt]{article}
\usepackage{iftex}
\iftutex\usepackage{fontspec}\else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\usepackage[margin=2.5cm]{geometry}
\usepackage{parskip}
\begin{document}
)";
  for (const formats::office::Paragraph& own : paragraphs) {
    const std::string words =
        (own.lead.empty() ? "" : "\\textbf{" + latex_text(own.lead) + "} ") + latex_text(own.text);
    page += own.new_page ? "\n\\clearpage\n" : "\n";
    page += own.style == title     ? "\\section*{" + words + "}\n"
            : own.style == heading ? "\\subsection*{" + words + "}\n"
            : own.style == quote   ? "\\begin{quote}\\itshape\n" + words + "\n\\end{quote}\n"
                                   : words + "\n";
  }
  return page + "\n\\end{document}\n";
}

}  // namespace argmine::report
