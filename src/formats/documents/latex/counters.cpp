// Counters, and TeX's numbers and lengths.
#include "formats/documents/latex/reader.h"
#include "text/word_list.h"

namespace argmine::formats::latex {
namespace {

long long in_range(long long number) { return std::clamp(number, -2'000'000'000LL, 2'000'000'000LL); }

constexpr std::string_view tex_registers =
    "parindent parskip baselineskip textwidth textheight linewidth columnwidth columnsep hsize vsize "
    "leftskip "
    "rightskip leftmargin rightmargin leftmargini topmargin oddsidemargin evensidemargin itemsep parsep "
    "topsep "
    "partopsep itemindent labelsep labelwidth listparindent hangindent hangafter tabcolsep arraycolsep "
    "fboxsep "
    "fboxrule arrayrulewidth headheight headsep footskip paperwidth paperheight hoffset voffset lineskip "
    "parfillskip emergencystretch tolerance pretolerance looseness hyphenpenalty widowpenalty clubpenalty "
    "interlinepenalty hbadness vbadness hfuzz vfuzz spacefactor abovedisplayskip belowdisplayskip pdfoutput "
    "unitlength medskipamount bigskipamount smallskipamount fill p@ z@ @ne tw@ m@ne @M @m @tempdima "
    "@tempdimb "
    "@tempskipa @tempcnta @tempcntb count@ dimen@ skip@";

// The counter that a register's token stands for, or nothing.
std::optional<std::string> register_of(const Reader& reader, const Token& token) {
  static const text::WordList registers(tex_registers);
  if (token.name().starts_with("c@")) return std::string(token.name().substr(2));
  const Token meant = reader.resolve(token);
  if (meant.is("own@register") || registers.contains(meant.name())) return '\\' + std::string(token.name());
  return std::nullopt;
}

std::optional<std::string> take_register(Reader& reader) {
  if (reader.peek_expanded().is("value")) {
    reader.in.take();
    return reader.name_argument();
  }
  auto name = register_of(reader, reader.in.peek());
  if (name) reader.in.take();
  return name;
}

int take_sign(Reader& reader) {
  for (int sign = 1;; reader.in.take()) {
    const Token token = reader.peek_expanded();
    if (token.is(U'-')) sign = -sign;
    if (!token.is(U'-') && !token.is(U'+') && token.kind != Kind::space) return sign;
  }
}

long long take_digits(Reader& reader, int base) {
  for (long long number = 0;; reader.in.take()) {
    const Token token = reader.peek_expanded();
    const bool hex = base == 16 && token.kind == Kind::character && token.code >= U'A' && token.code <= U'F';
    if (!token.is_digit() && !hex) return number;
    number = in_range(number * base + (hex ? token.code - U'A' + 10 : token.code - U'0'));
  }
}

bool take_keyword(Input& in, std::string_view keyword) {
  const std::size_t spaces = in.peek().kind == Kind::space ? 1 : 0;
  // Classes write "plus" as \@plus.
  if (const Token next = in.peek(spaces); next.name().starts_with('@') && next.name().substr(1) == keyword)
    return in.take_if(next);
  for (std::size_t i = 0; i < keyword.size(); ++i) {
    if (!in.peek(spaces + i).is(static_cast<char32_t>(keyword[i]))) return false;
  }
  for (std::size_t i = 0; i < spaces + keyword.size(); ++i) in.take();
  return true;
}

long long take_sum(Reader& reader, int depth);

long long take_factor(Reader& reader, int depth) {
  const int sign = take_sign(reader);
  Input& in = reader.in;
  if (depth < 10 && (in.take_if(character(U'(')) || in.take_if(command("numexpr")))) {
    const long long sum = take_sum(reader, depth + 1);
    if (!in.take_if(character(U')'))) in.take_if(command("relax"));
    return sign * sum;
  }
  if (const auto name = take_register(reader)) {
    static const std::map<std::string, int> constants = {{"\\@ne", 1}, {"\\tw@", 2}, {"\\m@ne", -1}};
    const auto counter = reader.counters.find(*name);
    return sign * (constants.contains(*name)          ? constants.at(*name)
                   : counter == reader.counters.end() ? 0
                                                      : counter->second);
  }
  long long number = 0;
  if (in.take_if(character(U'`'))) {
    const Token token = in.take();
    number = !token.is_command() ? token.code : token.name().empty() ? 0 : text::to_utf32(token.name())[0];
  } else if (in.peek().is_command() && !reader.is_defined(in.peek())) {
    in.take();
  } else {
    number = take_digits(reader, in.take_if(character(U'"')) ? 16 : in.take_if(character(U'\'')) ? 8 : 10);
  }
  if (in.peek().kind == Kind::space) in.take();
  return sign * number;
}

long long take_sum(Reader& reader, int depth) {
  long long sum = 0;
  do {
    long long product = take_factor(reader, depth);
    for (bool times = false;
         (times = reader.in.take_if(character(U'*'))) || reader.in.take_if(character(U'/'));) {
      const long long factor = take_factor(reader, depth);
      product = times ? in_range(product * factor) : factor == 0 ? 0 : product / factor;
    }
    sum = in_range(sum + product);
  } while (reader.in.peek_past_spaces().is(U'+') || reader.in.peek_past_spaces().is(U'-'));
  return sum;
}

double take_rigid_length(Reader& reader) {
  static const std::vector<std::pair<std::string_view, double>> points = {
      {"pt", 1},  {"bp", 1}, {"mm", 2.85}, {"cm", 28.5}, {"in", 72.3}, {"em", 10},  {"ex", 4.3},
      {"pc", 12}, {"sp", 0}, {"mu", 0.5},  {"px", 1},    {"filll", 0}, {"fill", 0}, {"fil", 0}};
  Input& in = reader.in;
  const int sign = take_sign(reader);
  auto amount = static_cast<double>(take_digits(reader, 10));
  if (in.peek().is(U'.') && in.take()) {
    for (double place = 0.1; in.peek().is_digit(); place /= 10) amount += place * (in.take().code - U'0');
  }
  take_keyword(in, "true");
  for (const auto& [unit, size] : points) {
    if (take_keyword(in, unit)) return sign * amount * size;
  }
  const Token unit = reader.peek_expanded();
  if (unit.is("dimexpr")) {
    if (!in.until({command("relax")})) in.take();
  } else if (unit.is("wd") || unit.is("ht") || unit.is("dp")) {
    in.take();
    in.argument();
  } else if (!take_register(reader) && unit.is_command() && !reader.is_defined(unit)) {
    in.take();
  }
  return 0;
}

// "\count = 3" or "\parskip 6pt".
void read_assignment(Reader& reader, const std::string& name) {
  const bool equals = reader.in.take_if(character(U'='));
  if (reader.counters.contains(name)) {
    const long long value = take_number(reader);
    reader.counters[name] = value;
  } else if (const Token next = reader.in.peek();
             equals || next.is_digit() || next.is(U'-') || next.is(U'.')) {
    take_length(reader);
  }
}

void read_arithmetic(Reader& reader, const Token& token) {
  const auto name = take_register(reader);
  if (!name) reader.in.argument();
  take_keyword(reader.in, "by");
  if (!name || !reader.counters.contains(*name)) return static_cast<void>(take_length(reader));
  const long long by = take_number(reader);
  long long& value = reader.counters[*name];
  value = in_range(token.is("advance")    ? value + by
                   : token.is("multiply") ? value * by
                   : by == 0              ? 0
                                          : value / by);
}

void put_number(Reader& reader, long long number, char style) {
  reader.in.put_back(characters(list_number(static_cast<int>(number), style)));
}

void read_numeral(Reader& reader, const Token& token) {
  const bool internal = token.name().starts_with('@');
  const std::string_view name = token.name().substr(internal ? 1 : 0);
  const char style = name == "arabic" ? '1' : name == "roman" ? 'i' : name == "Roman" ? 'I' : name[0];
  if (internal) return put_number(reader, evaluate(reader, reader.in.argument()), style);
  // In a list's label, "*" stands for its own counter.
  const std::string counter = reader.name_argument();
  const auto& list = reader.scopes.back().list;
  put_number(reader, reader.counters[counter == "*" && list ? list->counter : counter], style);
}

}  // namespace

long long take_number(Reader& reader) { return take_factor(reader, 0); }

double take_length(Reader& reader) {
  const double length = take_rigid_length(reader);
  for (const std::string_view keyword : {"plus", "minus"}) {
    if (take_keyword(reader.in, keyword)) take_rigid_length(reader);
  }
  return length;
}

long long evaluate(Reader& reader, const Tokens& expression) {
  const Input::Aside aside(reader.in, expression);
  return take_sum(reader, 0);
}

char32_t take_relation(Reader& reader) {
  reader.in.skip_spaces();
  const Token token = reader.peek_expanded();
  return token.is(U'<') || token.is(U'>') || token.is(U'=') ? reader.in.take().code : U'=';
}

void new_counter(Reader& reader, const std::string& name, const std::string& outer) {
  reader.counters[name] = 0;
  if (!outer.empty()) reader.resets[outer].insert(name);
  reader.define("the" + name, {.body = Tokens{builtin("arabic")} + braced(characters(name))}, true);
}

void step_counter(Reader& reader, const std::string& name) {
  reader.counters[name] = in_range(reader.counters[name] + 1);
  std::set<std::string> reached{name};
  for (std::vector<std::string> waiting{name}; !waiting.empty();) {
    const auto inner = reader.resets.find(waiting.back());
    waiting.pop_back();
    if (inner == reader.resets.end()) continue;
    for (const std::string& counter : inner->second) {
      reader.in.spend(20 + counter.size());
      if (!reached.insert(counter).second) continue;
      reader.counters[counter] = 0;
      waiting.push_back(counter);
    }
  }
}

void add_counters(Commands& commands) {
  commands.add("newcounter", [](Reader& reader, const Token&) {
    const std::string name = reader.name_argument();
    new_counter(reader, name, spell_word(reader.in.option().value_or(Tokens{})));
  });
  commands.add("counterwithin numberwithin @addtoreset", [](Reader& reader, const Token&) {
    reader.in.take_if(character(U'*'));
    const std::string name = reader.name_argument();
    reader.resets[reader.name_argument()].insert(name);
  });
  commands.add(
      "stepcounter refstepcounter",
      [](Reader& reader, const Token&) { step_counter(reader, reader.name_argument()); }, Command::fixed);
  commands.add(
      "setcounter addtocounter",
      [](Reader& reader, const Token& token) {
        const std::string name = reader.name_argument();
        const long long amount = evaluate(reader, reader.in.argument());
        reader.counters[name] = in_range(amount + (token.is("setcounter") ? 0 : reader.counters[name]));
      },
      Command::fixed);
  commands.add("arabic alph Alph roman Roman @arabic @alph @Alph @roman @Roman", read_numeral,
               Command::expands);
  commands.add(
      "the number romannumeral",
      [](Reader& reader, const Token& token) {
        const long long number = take_number(reader);
        if (!token.is("romannumeral") || number > 0)
          put_number(reader, number, token.is("romannumeral") ? 'i' : '1');
      },
      Command::expands);
  commands.add(
      "thesection thesubsubsection theparagraph thechapter thefigure thetable theequation thepage theenumi "
      "theenumii",
      [](Reader& reader, const Token& token) {
        put_number(reader, reader.counters[std::string(token.name().substr(3))], '1');
      },
      Command::expands);
  commands.rewrite("thesubsection", "", R"(\arabic{section}.\arabic{subsection})", Command::expands);
  commands.rewrite("value", "m", R"(\arabic{#1})");

  commands.add("newcount newlength newdimen newskip", [](Reader& reader, const Token& token) {
    const Tokens name = bare(reader.in.argument());
    if (name.empty() || !name[0].is_command() || Commands::find(name[0].name()) != nullptr) return;
    if (token.is("newcount")) reader.counters['\\' + std::string(name[0].name())] = 0;
    reader.define(name[0].name(), {.alias = builtin("own@register")}, true);
  });
  commands.rewrite("own@register", "", "");
  commands.rewrite(tex_registers, "", "");
  commands.add("advance multiply divide", read_arithmetic);
  commands.add("hrule vrule", [](Reader& reader, const Token& token) {
    while (take_keyword(reader.in, "width") || take_keyword(reader.in, "height") ||
           take_keyword(reader.in, "depth"))
      take_length(reader);
    if (token.is("hrule")) reader.end_line(2);
  });
  commands.add("hbox vbox vtop", [](Reader& reader, const Token&) {
    if (take_keyword(reader.in, "to") || take_keyword(reader.in, "spread")) take_length(reader);
  });
}

bool read_register(Reader& reader, const Token& typed) {
  const auto name = register_of(reader, typed);
  if (name) read_assignment(reader, *name);
  return name.has_value();
}

}  // namespace argmine::formats::latex
