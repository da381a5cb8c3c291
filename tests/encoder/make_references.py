"""Writes the tiny random models in data/, with what Hugging Face's libraries make of them.

Run it in the environment that bench/encoder/peers.yml describes:
    make build/peers/.installed && build/peers/bin/python tests/encoder/make_references.py
"""

import io
import json
import tempfile
import unicodedata
from pathlib import Path

import sentencepiece
import torch
import transformers
from safetensors.torch import save_file
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

DATA = Path(__file__).parent / "data"
TEXTS = json.loads((DATA / "texts.json").read_text(encoding="utf-8"))
TRAINING = TEXTS[:4] * 2 + TEXTS[10:16]  # The rest bring unknown characters.
BERT_SPECIALS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"]
ROBERTA_SPECIALS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
MAX_TOKENS = 48


def template(opening, closing, pair):
    return processors.TemplateProcessing(f"{opening[0]} $A {closing[0]}", pair, [opening, closing])


def bert_template():
    return template(("[CLS]", 1), ("[SEP]", 2), "[CLS] $A [SEP] $B:1 [SEP]:1")


def wordpiece():
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordPieceTrainer(vocab_size=330, special_tokens=BERT_SPECIALS)
    tokenizer.train_from_iterator([*TRAINING, "[ ] x xx 这 个 한국어"], trainer)
    tokenizer.post_processor = bert_template()
    return tokenizer


def byte_pairs():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=480, special_tokens=ROBERTA_SPECIALS, initial_alphabet=alphabet)
    tokenizer.train_from_iterator([*TRAINING, "x" * 9], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    return tokenizer


def small_charsmap():
    """SentencePiece's usual rules, for the test texts' characters alone: all of them take 240 KB."""
    rules = {c: unicodedata.normalize("NFKC", c) for c in "".join(TEXTS) if c != "\0"}
    rules |= dict.fromkeys("\t\n\r\u2028\u200b\ufeff\ufffd▁", " ") | {
        "\a": "",
        "e\u0301": "é",
        "a\u0308": "ä",
    }

    def codes(text):
        return " ".join(f"{ord(c):X}" for c in text)

    model = io.BytesIO()
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as table:
        table.writelines(f"{codes(old)}\t{codes(new)}\n" for old, new in rules.items() if old != new)
        table.flush()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(TEXTS[:2]),
            model_writer=model,
            model_type="char",
            normalization_rule_tsv=table.name,
            minloglevel=2,
        )
    return normalizers.Precompiled(
        ModelProto.FromString(model.getvalue()).normalizer_spec.precompiled_charsmap
    )


def unigram(specials, normalizer, pre_tokenizer, post_processor):
    tokenizer = Tokenizer(models.Unigram())
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = pre_tokenizer
    trainer = trainers.UnigramTrainer(vocab_size=300, special_tokens=specials, unk_token=specials[3])
    tokenizer.train_from_iterator([*TRAINING, "[SEP] [MASK] </ >"], trainer)
    tokenizer.post_processor = post_processor
    return tokenizer


def xlm_unigram():
    words = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    frame = template(("<s>", 0), ("</s>", 2), "<s> $A </s> </s> $B </s>")
    return unigram(ROBERTA_SPECIALS, small_charsmap(), words, frame)


def deberta_unigram():
    steps = [normalizers.Strip(), small_charsmap(), normalizers.Replace(Regex(" {2,}"), " ")]
    return unigram(BERT_SPECIALS, normalizers.Sequence(steps), pre_tokenizers.Metaspace(), bert_template())


def write_model(kind, tokenizer, dtype, prefix, **settings):
    """No size is a multiple of a vector's, so that every ragged edge is tested."""
    folder = DATA / kind
    folder.mkdir(exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    settings = {
        "hidden_size": 36,
        "num_attention_heads": 2,
        "max_position_embeddings": MAX_TOKENS,
        **settings,
    }
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=tokenizer.get_vocab_size(), num_hidden_layers=2, intermediate_size=70, **settings
    )
    config.save_pretrained(folder)
    model = transformers.AutoModel.from_config(config).eval()
    for name, weight in model.named_parameters():
        weight.copy_((0.2 * torch.randn_like(weight) + name.endswith("LayerNorm.weight")).to(dtype))
    weights = {prefix + name: w.to(dtype) for name, w in model.named_parameters() if "pooler" not in name}
    if kind == "bert":  # as bert-base-uncased has them
        weights = {
            n.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): w
            for n, w in weights.items()
        }
    save_file(weights, folder / "model.safetensors")

    inputs = [
        tokenizer.encode("a"),
        tokenizer.encode("The proof", "is weaker"),
        tokenizer.encode(" ".join(TEXTS[:3])),
    ]
    sequences = [{"ids": one.ids[:MAX_TOKENS], "segments": one.type_ids[:MAX_TOKENS]} for one in inputs]
    states = {}
    for i, one in enumerate(sequences):
        output = model(
            torch.tensor([one["ids"]]),
            token_type_ids=torch.tensor([one["segments"]]),
            output_hidden_states=True,
        )
        states[str(i)] = torch.cat(output.hidden_states)
    save_file(states, folder / "states.safetensors")
    ids = [tokenizer.encode(text, add_special_tokens=False).ids for text in TEXTS]
    (folder / "expected.json").write_text(json.dumps({"ids": ids, "sequences": sequences}) + "\n")


def write_real_reference():
    name, commit = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    tokens = transformers.AutoTokenizer.from_pretrained(name, revision=commit)(TEXTS[0], return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(name, revision=commit)(**tokens).last_hidden_state[
        :, 1:-1
    ]
    save_file({"0": states.contiguous()}, DATA / "minilm.safetensors", {"name": name, "commit": commit})


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    roberta = {"max_position_embeddings": MAX_TOKENS + 2, "type_vocab_size": 1, "layer_norm_eps": 1e-5}
    write_model("bert", wordpiece(), torch.float32, "bert.")
    write_model("roberta", byte_pairs(), torch.float16, "", **roberta)
    write_model("xlm-roberta", xlm_unigram(), torch.bfloat16, "roberta.", **roberta)
    write_model(
        "deberta-v2",
        deberta_unigram(),
        torch.float16,
        "deberta.",
        hidden_size=66,
        num_attention_heads=3,
        relative_attention=True,
        position_buckets=16,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        position_biased_input=False,
        norm_rel_ebd="layer_norm",
    )
    write_real_reference()
