#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "encoder/architecture.h"
#include "formats/safetensors.h"

namespace argmine::encoder {

// A matrix in the mapped file, in whichever number type it was published. A vector is one row.
class StoredMatrix {
 public:
  enum class Type { float32, float16, bfloat16 };

  StoredMatrix() = default;
  StoredMatrix(std::string_view bytes, Type type, int rows, int columns, std::string place)
      : bytes_(bytes), type_(type), rows_(rows), columns_(columns), place_(std::move(place)) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  // Changes when its values may have.
  std::string identity() const;
  void read_row(int row, float* out) const;
  std::vector<float> read() const;
  // Gives the mapped pages back, once a copy has been made. Reading again is slower, but still right.
  void release() const;

 private:
  std::size_t row_bytes() const {
    return static_cast<std::size_t>(columns_) * (type_ == Type::float32 ? 4 : 2);
  }

  std::string_view bytes_;
  Type type_ = Type::float32;
  int rows_ = 0;
  int columns_ = 0;
  std::string place_;  // its file's identity and its name; empty for a tuned one
};

// A linear map, whose weight has a row for each output, or a layer norm.
struct StoredAffine {
  StoredMatrix weight;
  StoredMatrix bias;
};

// The tables that a model lacks have no rows.
struct StoredEmbeddings {
  StoredMatrix words, positions, segments, relative;
  StoredAffine norm, relative_norm;
};

struct StoredLayer {
  StoredAffine query, key, value, mix, attention_norm, up, down, output_norm;
};

// A pretrained model's config.json and model.safetensors. It alone knows what each family calls its arrays.
// What it hands out points into the file's mapping, which lasts as long as any copy of the Checkpoint.
class Checkpoint {
 public:
  explicit Checkpoint(const std::filesystem::path& folder,
                      std::shared_ptr<const formats::SafetensorsFile> tuned = nullptr);

  const Architecture& architecture() const { return architecture_; }
  StoredEmbeddings embeddings() const;
  StoredLayer layer(int index) const;

 private:
  StoredMatrix array(const std::string& name, const std::vector<std::int64_t>& shape) const;
  StoredAffine linear(const std::string& name, int outputs, int inputs) const;
  StoredAffine norm(const std::string& name) const;

  std::filesystem::path path_;
  std::string identity_;
  Architecture architecture_;
  formats::SafetensorsFile file_;
  std::shared_ptr<const formats::SafetensorsFile> tuned_;  // see EncoderName
  std::string prefix_;  // such as "bert.", where the model was saved with a head
};

}  // namespace argmine::encoder
