// Numbers and units, as siunitx and its kin write them.
#include "formats/documents/latex/reader.h"
#include "formats/documents/scripts.h"

namespace argmine::formats::latex {
namespace {

const Spellings& unit_prefixes() {
  static const Spellings prefixes = spellings(
      "yocto=y zepto=z atto=a femto=f pico=p nano=n micro=μ milli=m centi=c deci=d deca=da deka=da hecto=h "
      "kilo=k mega=M giga=G tera=T peta=P exa=E zetta=Z yotta=Y kibi=Ki mebi=Mi gibi=Gi tebi=Ti");
  return prefixes;
}

const Spellings& unit_symbols() {
  static const Spellings symbols = spellings(
      "metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd becquerel=Bq "
      "degreeCelsius=°C celsius=°C coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J katal=kat lumen=lm "
      "lux=lx "
      "newton=N ohm=Ω pascal=Pa radian=rad siemens=S sievert=Sv steradian=sr tesla=T volt=V watt=W weber=Wb "
      "astronomicalunit=au bel=B dalton=Da decibel=dB degree=° electronvolt=eV hectare=ha hour=h litre=L "
      "liter=L "
      "arcminute=′ arcsecond=″ minute=min neper=Np tonne=t angstrom=Å barn=b knot=kn mmHg=mmHg percent=% "
      "bit=bit "
      "byte=B molar=M Molar=M atomicmassunit=u");
  return symbols;
}

// Only inside a unit, since elsewhere these names mean other things. Most short forms, such as \mg, are their
// own spelling.
const Spellings& short_unit_symbols() {
  static const Spellings symbols = spellings(
      "day=d bar=bar ug=μg um=μm us=μs ul=μL uL=μL ml=mL l=L L=L uM=μM umol=μmol uA=μA uV=μV uW=μW uF=μF "
      "uJ=μJ "
      "kohm=kΩ Mohm=MΩ mohm=mΩ");
  return symbols;
}

// "10^{-3}" and "m_e" are read as they print.
std::u32string text_with_scripts(Reader& reader, const Tokens& typed) {
  Tokens tokens;
  for (const Token& token : typed) {
    if (token.is(U'$')) continue;
    tokens.push_back(token.is(U'^')   ? builtin("textsuperscript")
                     : token.is(U'_') ? builtin("textsubscript")
                                      : token);
  }
  return reader.text_of(tokens);
}

std::u32string number_text(Reader& reader, const Tokens& typed) {
  std::u32string number;
  for (const char32_t c : text_with_scripts(reader, typed)) {
    if (c == U'-' && number.ends_with(U'+')) {
      number.back() = U'±';
    } else {
      number += c;
    }
  }
  const std::size_t mark = number.find_first_of(U"eEdD");
  if (mark == std::u32string::npos ||
      number.find_first_not_of(U"+-0123456789", mark + 1) != std::u32string::npos ||
      !text::is_digit(number.back()))
    return number;
  const std::u32string power = U"10" + raised(number.substr(mark + (number[mark + 1] == U'+' ? 2 : 1)));
  const std::u32string factor = text::to_utf32(text::squeeze(number.substr(0, mark)));
  if (factor.empty() || factor == U"-") return factor + power;
  return (factor.find(U'±') == std::u32string::npos ? factor : U"(" + factor + U")") + U" × " + power;
}

void read_free_unit(Reader& reader, const Token& first);

bool is_free_unit(const Reader& reader, const Token& token) {
  const Command* known = reader.command_of(token);
  return known != nullptr && known->handler == read_free_unit;
}

struct UnitFactor {
  std::u32string symbol;
  std::u32string power;
  bool divides = false;
};

// "mg/kg" where that is clear, and otherwise with negative powers.
std::u32string join_factors(const std::vector<UnitFactor>& factors) {
  const bool slashes =
      !factors.empty() && !factors[0].divides && std::ranges::is_sorted(factors, {}, &UnitFactor::divides);
  std::u32string unit;
  for (const UnitFactor& factor : factors) {
    const bool joined = unit.empty() || unit.ends_with(U'/') || unit.ends_with(U'(') ||
                        factor.symbol.starts_with(U'/') || factor.symbol.starts_with(U')');
    unit += factor.divides && slashes ? U"/" : joined ? U"" : U" ";
    std::u32string power = factor.power;
    if (factor.divides && !slashes)
      power = power.empty() ? U"-1" : power[0] == U'-' ? power.substr(1) : U"-" + power;
    unit += factor.symbol + (power.empty() ? U"" : raised(power));
  }
  return unit;
}

std::u32string unit_text(Reader& reader, const Tokens& typed) {
  Input& in = reader.in;
  const Input::Aside aside(in, typed);
  std::vector<UnitFactor> factors;
  UnitFactor next;
  const auto finish = [&](const std::u32string& symbol) {
    in.spend(30 + symbol.size());
    next.symbol += symbol;
    if (!next.symbol.empty()) factors.push_back(std::exchange(next, {}));
  };
  while (const Token token = in.take()) {
    const std::string_view name = token.name();
    const bool known = unit_prefixes().contains(name) || unit_symbols().contains(name) ||
                       short_unit_symbols().contains(name);
    if (token.kind == Kind::space || token.is(U'.') || token.is(U'~') || token.is(",") ||
        (!known && reader.expand(token)))
      continue;
    if (unit_prefixes().contains(name)) {
      next.symbol += unit_prefixes().at(name);
    } else if (known) {
      finish((unit_symbols().contains(name) ? unit_symbols() : short_unit_symbols()).at(name));
    } else if (name == "per") {
      next.divides = true;
    } else if (name == "square" || name == "cubic" || name == "raiseto") {
      next.power = name == "square" ? U"2" : name == "cubic" ? U"3" : reader.text_of(in.argument());
    } else if (name == "squared" || name == "cubed" || name == "tothe" || token.is(U'^')) {
      if (factors.empty()) factors.emplace_back();
      factors.back().power = name == "squared" ? U"2"
                             : name == "cubed" ? U"3"
                                               : reader.text_of(in.argument());
    } else if (name == "of" || token.is(U'_')) {
      if (factors.empty()) factors.emplace_back();
      factors.back().symbol += lowered(reader.text_of(in.argument()));
    } else if (token.is_command() && (reader.command_of(token) == nullptr || is_free_unit(reader, token))) {
      finish(text::to_utf32(name));
    } else {
      // Plain letters, with any signs and groups among them.
      Tokens letters;
      in.put_back({token});
      do {
        letters = std::move(letters) + (in.peek() == open_brace ? braced(in.argument()) : Tokens{in.take()});
      } while (in.peek() == open_brace || is_tight_sign(in.peek()) ||
               (in.peek().kind == Kind::character &&
                std::u32string_view(U".~^_").find(in.peek().code) == std::u32string::npos));
      std::erase(letters, command("ensuremath"));
      const std::u32string symbol = text_with_scripts(reader, letters);
      if (symbol == U"μ") {
        next.symbol += symbol;
      } else if (!symbol.empty()) {
        finish(symbol);
      }
    }
  }
  finish(U"");
  return join_factors(factors);
}

std::u32string with_unit(const std::u32string& number, const std::u32string& unit) {
  const bool tight = number.empty() || unit.empty() || unit == U"°" || unit == U"′" || unit == U"″";
  return number + (tight ? U"" : U" ") + unit;
}

// One number, a range, a list or a product, with a unit unless the command starts with "num".
void read_quantity(Reader& reader, const Token& token) {
  Input& in = reader.in;
  const std::string_view name = token.name();
  in.option();
  std::vector<Tokens> numbers = split(in.argument(), name.ends_with("product") ? U'x' : U';');
  if (name.ends_with("range")) numbers.push_back(in.argument());
  const bool plain = name.starts_with("num");
  const std::u32string before = name == "SI" ? reader.text_of(in.option().value_or(Tokens{})) : U"";
  const std::u32string unit = plain ? U"" : unit_text(reader, in.argument());
  reader.page.part_words();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0)
      reader.write(name.ends_with("range")     ? U" to "
                   : name.ends_with("product") ? U" × "
                   : i + 1 < numbers.size()    ? U", "
                                               : U" and ");
    reader.write(before + with_unit(number_text(reader, numbers[i]), unit));
  }
}

void read_unit(Reader& reader, const Token&) {
  // In the units package, the option is the number.
  const Tokens option = reader.in.option().value_or(Tokens{});
  const bool is_number =
      std::ranges::count(option, character(U'=')) == 0 && std::ranges::any_of(option, &Token::is_digit);
  const std::u32string number = is_number ? number_text(reader, option) : U"";
  reader.write(with_unit(number, unit_text(reader, reader.in.argument())));
}

void read_angle(Reader& reader, const Token&) {
  reader.in.option();
  const std::vector<Tokens> parts = split(reader.in.argument(), U';');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::u32string number = number_text(reader, parts[i]);
    if (!number.empty()) reader.write(number + (i == 0 ? U"°" : i == 1 ? U"′" : U"″"));
  }
}

// Units that stand in the text itself, as in "5 \micro\gram".
void read_free_unit(Reader& reader, const Token& first) {
  Tokens tokens{first};
  while (is_free_unit(reader, reader.in.peek())) tokens.push_back(reader.resolve(reader.in.take()));
  const Token last = tokens.back();
  if (last.is("per")) tokens.back() = character(U'/');
  reader.write(unit_text(reader, tokens));
  const bool scale = last.is("degree") && (reader.in.peek().is(U'C') || reader.in.peek().is(U'F'));
  if (last.spaced && !unit_prefixes().contains(last.name()) && !last.is("per") && !scale)
    reader.page.soft_space();
}

}  // namespace

void add_units(Commands& commands) {
  commands.add("SI qty num numprint SIrange qtyrange numrange SIlist qtylist numlist qtyproduct numproduct",
               read_quantity);
  commands.add("si unit", read_unit);
  commands.rewrite("unitfrac", "O{} m m", R"(\qty{#1}{#2\per#3})");
  commands.add("ang", read_angle);
  for (const Spellings* table : {&unit_prefixes(), &unit_symbols()}) {
    for (const auto& entry : *table) commands.add(entry.first, read_free_unit);
  }
  commands.add(
      "per squared cubed cubic ug um uL ul uM umol mg kg ng mm cm km nm mL ml mM nM ms Hz kHz MHz GHz mV mA",
      read_free_unit);
}

}  // namespace argmine::formats::latex
