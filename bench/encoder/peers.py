"""ONNX Runtime and PyTorch, each set up as its makers advise for a transformer on a CPU."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import ours
import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

Batch = dict[str, Any]
Runner = Callable[[Batch], Any]
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def tokenizer_in(folder: Path) -> Any:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def model_in(folder: Path, **settings: Any) -> Any:
    return (
        transformers.AutoModel.from_pretrained(folder, dtype=torch.float32, **settings)
        .eval()
        .requires_grad_(False)
    )


def padded_batch(sequences: list[list[int]]) -> Batch:
    arrays = np.zeros((len(INPUTS), len(sequences), max(map(len, sequences))), dtype=np.int64)
    for row, ids in enumerate(sequences):
        arrays[0, row, : len(ids)] = ids
        arrays[1, row, : len(ids)] = 1
    return dict(zip(INPUTS, arrays, strict=True))


def pytorch(folder: Path, threads: int) -> Runner:
    torch.set_num_threads(threads)
    model = model_in(folder, add_pooling_layer=False)

    def run(batch: Batch) -> Any:
        with torch.inference_mode():
            return model(**{name: torch.from_numpy(array) for name, array in batch.items()})[0].numpy()

    return run


def fused_graph(model: Any) -> Any:
    """A BERT in ONNX Runtime's own fused operators, which is what its transformer optimiser aims to produce.

    It is built here because that optimiser does not recognise the attention that transformers 5 exports.
    """
    config = model.config
    nodes: list[Any] = []
    weights: list[Any] = []

    def add(operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                weights.append(
                    onnx.numpy_helper.from_array(value.contiguous().numpy(), f"weight{len(weights)}")
                )
            names.append(value if isinstance(value, str) else weights[-1].name)
        results = [f"value{len(nodes)}_{i}" for i in range(outputs)]
        domain = "" if operator in ("Cast", "MatMul") else "com.microsoft"
        nodes.append(
            onnx.helper.make_node(operator, names, results, f"node{len(nodes)}", domain=domain, **attributes)
        )
        return results if outputs > 1 else results[0]

    def project_and_normalise(x: str, residual: str, part: Any) -> Any:
        product, norm = add("MatMul", x, part.dense.weight.T), part.LayerNorm
        return add(
            "SkipLayerNormalization",
            product,
            residual,
            norm.weight,
            norm.bias,
            part.dense.bias,
            epsilon=norm.eps,
        )

    ids, mask, segments = (add("Cast", name, to=onnx.TensorProto.INT32) for name in INPUTS)
    first = model.embeddings
    tables = [
        first.word_embeddings.weight,
        first.position_embeddings.weight,
        first.token_type_embeddings.weight,
    ]
    x, lengths = add(
        "EmbedLayerNormalization",
        ids,
        segments,
        *tables,
        first.LayerNorm.weight,
        first.LayerNorm.bias,
        mask,
        outputs=2,
        epsilon=config.layer_norm_eps,
    )
    for layer in model.encoder.layer:
        maps = [layer.attention.self.query, layer.attention.self.key, layer.attention.self.value]
        weight, bias = torch.cat([m.weight for m in maps]).T, torch.cat([m.bias for m in maps])
        context = add("Attention", x, weight, bias, lengths, num_heads=config.num_attention_heads)
        x = project_and_normalise(context, x, layer.attention.output)
        up = layer.intermediate.dense
        x = project_and_normalise(add("BiasGelu", add("MatMul", x, up.weight.T), up.bias), x, layer.output)

    describe = onnx.helper.make_tensor_value_info
    inputs = [describe(name, onnx.TensorProto.INT64, ["batch", "tokens"]) for name in INPUTS]
    output = describe(x, onnx.TensorProto.FLOAT, ["batch", "tokens", config.hidden_size])
    versions = [onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid("com.microsoft", 1)]
    return onnx.helper.make_model(
        onnx.helper.make_graph(nodes, "bert", inputs, [output], weights), opset_imports=versions, ir_version=9
    )


def onnx_runtime(folder: Path, threads: int, precision: str) -> Runner:
    exports = ours.ROOT / "build/onnx" / folder.name
    exports.mkdir(parents=True, exist_ok=True)
    if not (exports / "done").exists():
        logging.disable(logging.WARNING)
        onnx.save(fused_graph(model_in(folder)), exports / "float32.onnx")
        # Seven-bit weights are its advice for CPUs without VNNI, where eight saturate. They cost no time.
        quantize_dynamic(
            exports / "float32.onnx",
            exports / "int8.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            op_types_to_quantize=["MatMul", "Attention"],
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        (exports / "done").touch()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(exports / f"{precision}.onnx", options, ["CPUExecutionProvider"])
    return lambda batch: session.run(None, batch)[0]
