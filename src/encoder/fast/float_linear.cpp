// Products in float32 and bfloat16, by oneDNN.
#include <algorithm>
#include <dnnl.hpp>

#include "encoder/fast/float_kernels.h"
#include "encoder/fast/linear.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

using Type = dnnl::memory::data_type;
using Layout = dnnl::memory::format_tag;

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

bool has_isa(dnnl::cpu_isa wanted) {
  const auto bits = static_cast<unsigned>(wanted);
  return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & bits) == bits;
}

// How operands reach oneDNN. A CPU with no bfloat16 instructions gets them rounded to bfloat16 but stored
// as float32, which gives the same products.
class Operands {
 public:
  explicit Operands(Precision precision)
      : rounded_(precision == Precision::bfloat16),
        native_(rounded_ && has_isa(dnnl::cpu_isa::avx512_core_bf16)) {}

  Type type() const { return native_ ? Type::bf16 : Type::f32; }

  // Writes a row of `count` values as row `row` of `matrix`, which has room for that in float32.
  void store(const float* values, std::size_t count, float* matrix, int row) const {
    if (native_)
      return float_kernels().to_bfloat16(values, count, reinterpret_cast<char*>(matrix) + 2 * row * count);
    if (!rounded_) return static_cast<void>(std::copy_n(values, count, matrix + row * count));
    thread_local AlignedVector<char> halves;
    float_kernels().to_bfloat16(values, count, room_for(halves, 2 * count));
    float_kernels().from_bfloat16(halves.data(), count, matrix + row * count);
  }

 private:
  bool rounded_;
  bool native_;
};

// Every product has `group_rows` rows and one thread. oneDNN picks its order of summation by those two, and
// a token's result must depend on neither.
class FloatLinear final : public TokenMap {
 public:
  FloatLinear(const std::vector<StoredAffine>& maps, Precision precision)
      : operands_(precision),
        inputs_(padded(maps.front().weight.columns())),
        outputs_(static_cast<int>(maps.size()) * padded(maps.front().weight.rows())) {
    const ThreadLimit limit(1);
    dnnl::primitive_attr attributes;
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);  // so that threads can share the primitive
    plan_ = {engine(),
             {{group_rows, inputs_}, operands_.type(), Layout::ab},
             {{inputs_, outputs_}, operands_.type(), Layout::any},
             {{1, outputs_}, Type::f32, Layout::ab},
             {{group_rows, outputs_}, Type::f32, Layout::ab},
             attributes};
    product_ = dnnl::matmul(plan_);
    load(maps);
  }

  int outputs() const { return outputs_; }

  void apply(Rows in, int rows, Rows out) const override {
    thread_local AlignedVector<float> input_buffer, output_buffer;
    thread_local AlignedVector<char> scratch;
    float* input = room_for(input_buffer, group_rows * inputs_);
    for (int row = 0; row < rows; ++row) operands_.store(in[row], inputs_, input, row);
    const bool direct = rows == group_rows && out.stride == outputs_;
    const Rows result = direct ? out : Rows{room_for(output_buffer, group_rows * outputs_), outputs_};

    const ThreadLimit limit(1);
    dnnl::stream stream(engine());
    const dnnl::memory::desc scratch_size = plan_.scratchpad_desc();
    product_.execute(stream, {{DNNL_ARG_SRC, {plan_.src_desc(), engine(), input}},
                              {DNNL_ARG_WEIGHTS, weights_},
                              {DNNL_ARG_BIAS, bias_},
                              {DNNL_ARG_DST, {plan_.dst_desc(), engine(), result.data}},
                              {DNNL_ARG_SCRATCHPAD,
                               {scratch_size, engine(), room_for(scratch, scratch_size.get_size())}}});
    stream.wait();
    for (int row = 0; row < rows && !direct; ++row) std::copy_n(result[row], outputs_, out[row]);
  }

 private:
  void load(const std::vector<StoredAffine>& maps) {
    bias_ = dnnl::memory(plan_.bias_desc(), engine());
    auto* bias = static_cast<float*>(bias_.get_data_handle());
    std::fill_n(bias, outputs_, 0.0F);
    AlignedVector<float> row(inputs_), channels(static_cast<std::size_t>(outputs_) * inputs_);
    int first = 0;
    for (const StoredAffine& stored : maps) {
      for (int i = 0; i < stored.weight.rows(); ++i) {
        stored.weight.read_row(i, row.data());
        operands_.store(row.data(), inputs_, channels.data(), first + i);
      }
      stored.weight.release();
      stored.bias.read_row(0, bias + first);
      first += padded(stored.weight.rows());
    }
    dnnl::memory plain({{inputs_, outputs_}, operands_.type(), Layout::ba}, engine(), channels.data());
    weights_ = dnnl::memory(plan_.weights_desc(), engine());
    dnnl::stream stream(engine());
    dnnl::reorder(plain, weights_).execute(stream, plain, weights_);
    stream.wait();
  }

  Operands operands_;
  int inputs_;
  int outputs_;
  dnnl::matmul::primitive_desc plan_;
  dnnl::matmul product_;
  dnnl::memory weights_;
  dnnl::memory bias_;
};

class FloatFeedForward final : public TokenMap {
 public:
  FloatFeedForward(const StoredAffine& up, const StoredAffine& down, Precision precision)
      : up_({up}, precision), down_({down}, precision) {}

  void apply(Rows in, int rows, Rows out) const override {
    thread_local AlignedVector<float> buffer;
    const Rows inner{room_for(buffer, group_rows * up_.outputs()), up_.outputs()};
    up_.apply(in, rows, inner);
    float_kernels().gelu(inner.data, rows * up_.outputs());
    down_.apply(inner, rows, out);
  }

 private:
  FloatLinear up_;
  FloatLinear down_;
};

}  // namespace

std::unique_ptr<TokenMap> make_float_linear(const std::vector<StoredAffine>& maps, Precision precision) {
  return std::make_unique<FloatLinear>(maps, precision);
}

std::unique_ptr<TokenMap> make_float_feed_forward(const StoredAffine& up, const StoredAffine& down,
                                                  Precision precision) {
  return std::make_unique<FloatFeedForward>(up, down, precision);
}

bool has_bfloat16_tiles() { return has_isa(dnnl::cpu_isa::avx512_core_amx); }

}  // namespace argmine::encoder
