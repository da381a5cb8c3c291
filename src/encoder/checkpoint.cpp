#include "encoder/checkpoint.h"

#include <fmt/ranges.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>

#include "encoder/encoder.h"
#include "encoder/fast/float_kernels.h"
#include "encoder/prepared.h"
#include "support/errors.h"
#include "support/mapping.h"

namespace argmine::encoder {
namespace {

constexpr std::string_view word_table = "embeddings.word_embeddings.weight";

}  // namespace

std::string StoredMatrix::identity() const {
  if (!place_.empty()) return place_;
  const std::uint64_t hash = quick_hash(bytes_);
  release();
  return fmt::format("{} {} {}", rows_, columns_, hash);
}

void StoredMatrix::read_row(int row, float* out) const {
  const char* from = &bytes_[row * row_bytes()];
  switch (type_) {
    case Type::float32:
      std::memcpy(out, from, row_bytes());
      break;
    case Type::float16:
      float_kernels().from_float16(from, columns_, out);
      break;
    case Type::bfloat16:
      float_kernels().from_bfloat16(from, columns_, out);
      break;
  }
}

std::vector<float> StoredMatrix::read() const {
  std::vector<float> values(static_cast<std::size_t>(rows_) * columns_);
  for (int row = 0; row < rows_; ++row) read_row(row, &values[static_cast<std::size_t>(row) * columns_]);
  return values;
}

void StoredMatrix::release() const {
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(bytes_.data()) % sysconf(_SC_PAGESIZE);
  madvise(const_cast<char*>(bytes_.data() - into_page), into_page + bytes_.size(), MADV_DONTNEED);
}

Checkpoint::Checkpoint(const std::filesystem::path& folder,
                       std::shared_ptr<const formats::SafetensorsFile> tuned)
    : path_(folder / "model.safetensors"),
      identity_(file_identity(path_)),
      architecture_(read_architecture(folder / "config.json")),
      file_(path_),
      tuned_(std::move(tuned)) {
  for (const auto& [name, stored] : file_.arrays()) {
    if (name.ends_with(word_table)) prefix_ = name.substr(0, name.size() - word_table.size());
  }
}

StoredMatrix Checkpoint::array(const std::string& name, const std::vector<std::int64_t>& shape) const {
  using enum StoredMatrix::Type;
  static const std::map<std::string, StoredMatrix::Type> types = {
      {"F32", float32}, {"F16", float16}, {"BF16", bfloat16}};
  const bool own = name.starts_with(tuned_prefix);
  const formats::StoredArrays& arrays = own ? tuned_->arrays() : file_.arrays();
  const std::string full_name = own ? name : prefix_ + name;
  const auto found = arrays.find(full_name);
  if (found == arrays.end()) throw bad_input("{}: the array '{}' is missing", path_.string(), full_name);
  const formats::StoredArray& stored = found->second;
  if (stored.shape != shape) {
    throw bad_input("{}: '{}' has the shape {}, but config.json implies {}", path_.string(), found->first,
                    stored.shape, shape);
  }
  if (!types.contains(stored.dtype)) {
    throw bad_input("{}: '{}' holds {}, not F32, F16 or BF16", path_.string(), found->first, stored.dtype);
  }
  return {stored.bytes, types.at(stored.dtype), shape.size() == 1 ? 1 : static_cast<int>(shape.front()),
          static_cast<int>(shape.back()), own ? "" : identity_ + " " + name};
}

StoredAffine Checkpoint::linear(const std::string& name, int outputs, int inputs) const {
  return {array(name + ".weight", {outputs, inputs}), array(name + ".bias", {outputs})};
}

StoredAffine Checkpoint::norm(const std::string& name) const {
  const bool tensorflow_names = file_.arrays().contains(prefix_ + name + ".gamma");
  return {array(name + (tensorflow_names ? ".gamma" : ".weight"), {architecture_.width}),
          array(name + (tensorflow_names ? ".beta" : ".bias"), {architecture_.width})};
}

StoredEmbeddings Checkpoint::embeddings() const {
  const Architecture& model = architecture_;
  StoredEmbeddings tables;
  tables.words = array(std::string(word_table), {model.vocabulary, model.width});
  tables.norm = norm("embeddings.LayerNorm");
  if (model.absolute_positions) {
    tables.positions = array("embeddings.position_embeddings.weight",
                             {model.first_position + model.max_tokens, model.width});
  }
  if (model.segments > 0)
    tables.segments = array("embeddings.token_type_embeddings.weight", {model.segments, model.width});
  if (model.relative_span > 0)
    tables.relative = array("encoder.rel_embeddings.weight", {2 * model.relative_span, model.width});
  if (model.normalise_relative) tables.relative_norm = norm("encoder.LayerNorm");
  return tables;
}

StoredLayer Checkpoint::layer(int index) const {
  const int width = architecture_.width;
  const std::string own = fmt::format("{}layer{}.", tuned_prefix, index + 1);
  if (tuned_ && tuned_->arrays().contains(own + "query.weight")) {
    return {linear(own + "query", width, width),
            linear(own + "key", width, width),
            linear(own + "value", width, width),
            linear(own + "mix", width, width),
            norm(own + "attention_norm"),
            linear(own + "up", architecture_.inner_width, width),
            linear(own + "down", width, architecture_.inner_width),
            norm(own + "output_norm")};
  }
  const std::string layer = fmt::format("encoder.layer.{}.", index);
  const auto projection = [&](const char* name) {
    return linear(fmt::format("{}attention.self.{}{}", layer, name, architecture_.is_deberta ? "_proj" : ""),
                  width, width);
  };
  return {.query = projection("query"),
          .key = projection("key"),
          .value = projection("value"),
          .mix = linear(layer + "attention.output.dense", width, width),
          .attention_norm = norm(layer + "attention.output.LayerNorm"),
          .up = linear(layer + "intermediate.dense", architecture_.inner_width, width),
          .down = linear(layer + "output.dense", width, architecture_.inner_width),
          .output_norm = norm(layer + "output.LayerNorm")};
}

}  // namespace argmine::encoder
