// argmine._core: converts between Python's values and the library's. The package wraps all of it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "encoder/precision.h"
#include "formats/documents/documents.h"
#include "formats/records.h"
#include "model.h"
#include "support/errors.h"
#include "support/interrupt.h"

namespace nb = nanobind;

namespace argmine::python {
namespace {

std::string from_python(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// A message may quote a file's name, which need not be UTF-8.
nb::object to_python(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::object to_python(const Error& error) {
  const char* name = error.kind() == Error::Kind::bad_input     ? "InputError"
                     : error.kind() == Error::Kind::unavailable ? "UnavailableError"
                                                                : "Error";
  return nb::module_::import_("argmine.errors").attr(name)(to_python(error.what()));
}

// What a handler raised while a notice was logged, such as KeyboardInterrupt. It is no std::exception, so the
// library lets it pass.
struct Raised {
  nb::python_error error;
};

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object exception = to_python(error);
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
  } catch (Raised& raised) {
    raised.error.restore();
  }
}

// Runs `work` without the GIL. Python's signal handlers still run, and one that raises ends the work.
template <typename Work>
auto unlocked(const Work& work) {
  std::optional<nb::python_error> raised;
  try {
    const InterruptScope scope([&] {
      const nb::gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) raised.emplace();
      return raised.has_value();
    });
    const nb::gil_scoped_release release;
    auto value = in_public(work);
    if (!raised) return value;
  } catch (...) {
    if (!raised) throw;
  }
  throw nb::python_error(*raised);
}

void log_notice(const std::string& message) {
  const nb::gil_scoped_acquire gil;
  try {
    nb::module_::import_("argmine.errors").attr("log").attr("warning")("%s", to_python(message));
  } catch (const nb::python_error& error) {
    throw Raised{error};
  }
}

// Folders come as bytes, since their names need not be UTF-8.
Model open_model(const std::string& task, const nb::bytes& model, int threads, const std::string& device,
                 const std::string& precision, const nb::bytes& encoder, const nb::bytes& labels) {
  const Options options{threads, device,
                        precision.empty() ? Precision::automatic : encoder::precision_named(precision),
                        from_python(encoder), log_notice};
  return unlocked([&, model = from_python(model), labels = from_python(labels)] {
    return Model(task, model, options, labels);
  });
}

nb::list run(const Model& model, const std::vector<std::pair<nb::bytes, std::string>>& lines,
             const std::string& relations) {
  std::vector<Record> records;
  records.reserve(lines.size());
  for (const auto& [line, id] : lines) records.emplace_back(from_python(line), id);
  nb::list attempts;
  for (Attempt<Result>& attempt : unlocked([&] { return model.run(records, relations); })) {
    const auto* error = std::get_if<Error>(&attempt);
    attempts.append(error != nullptr ? to_python(*error) : nb::cast(std::get<Result>(std::move(attempt))));
  }
  return attempts;
}

struct Records {
  formats::NextRecord next;
};

void declare_result(nb::module_& module) {
  nb::class_<Result>(module, "Result")
      .def("formats", &Result::formats)
      .def("write",
           [](const Result& result, const std::string& format, std::size_t limit) {
             return to_python(in_public([&] { return result.write(format, limit); }));
           })
      .def_static("file_of",
                  [](const std::vector<Result>& results, const std::string& format, std::size_t limit) {
                    const std::string bytes =
                        unlocked([&] { return Result::file_of(results, format, limit); });
                    return nb::bytes(bytes.data(), bytes.size());
                  })
      .def("review", &Result::review)
      .def("notices",
           [](const Result& result) {
             return result.thread ? result.thread->notices : std::vector<std::string>();
           })
      .def("same_as", &Result::operator==)
      .def("__getstate__", &Result::save)
      .def("__setstate__",
           [](Result& result, const std::string& saved) { new (&result) Result(Result::load(saved)); });
}

void declare_inputs(nb::module_& module) {
  nb::class_<Document>(module, "Document")
      .def(nb::init<std::string, std::string>())
      .def_static("from_bytes",
                  [](const std::string& name, const nb::bytes& bytes, const std::string& encoding) {
                    return unlocked([&, copy = from_python(bytes)] {
                      return Document::from_bytes(name, copy, encoding);
                    });
                  })
      .def_static(
          "read",
          [](const nb::bytes& path, const std::string& encoding) {
            return unlocked([&, copy = from_python(path)] { return formats::read_document(copy, encoding); });
          })
      .def_ro("text", &Document::text)
      .def_ro("notices", &Document::notices);
  nb::class_<Records>(module, "Records")
      .def_static("open",
                  [](const nb::bytes& path, const std::string& encoding, bool reviews,
                     const std::vector<std::string>& columns) {
                    using Holds = formats::TableReader::Holds;
                    return unlocked([&, copy = from_python(path)] {
                      return Records{
                          formats::open_records(copy, reviews ? Holds::reviews : Holds::texts,
                                                {columns.at(0), columns.at(1), columns.at(2), columns.at(3)},
                                                encoding, {.on_notice = log_notice})};
                    });
                  })
      .def("next", [](Records& lines) -> nb::object {
        const auto line = unlocked(lines.next);
        if (!line) return nb::none();
        const std::string json = formats::json_line(line->value);
        return nb::make_tuple(nb::bytes(json.data(), json.size()), to_python(line->place));
      });
}

void declare_model(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_static("open", open_model)
      .def("name", [](const Model& model) { return nb::bytes(model.name().data(), model.name().size()); })
      .def("batch_size", &Model::batch_size)
      .def("run", run)
      .def(
          "mine_threads",
          [](const Model& model, const std::string& kind, const std::vector<Document>& reviews,
             const std::optional<Document>& main) {
            return unlocked([&] { return model.mine_threads(kind, reviews, main); });
          },
          nb::arg("kind"), nb::arg("reviews"), nb::arg("main").none());
}

}  // namespace
}  // namespace argmine::python

NB_MODULE(_core, module) {
  using namespace argmine::python;
  // A notebook's results are still alive when its interpreter ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  declare_result(module);
  declare_inputs(module);
  declare_model(module);
}
