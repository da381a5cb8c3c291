"""The two-stage probe in transformers and PyTorch, batched.

Run as a script, it stores the distances that tests/papers/pigeon/probe_test.cpp expects of the tiny models.
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from sample import ROOT
from tokenizers import Tokenizer

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Reference:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        ids = (self.tokenizer.token_to_id(token) for token in ("[MASK]", "<mask>"))
        self.mask = next(i for i in ids if i is not None)
        self.model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
        self.model.requires_grad_(False)

    def distances(self, a: str, b: str, words: list[list[list[int]]], batch: int = 32) -> Any:
        """A row for each word of `a`. `words` has the start and end of each word of `a`, and of `b`."""
        pair = self.tokenizer.encode(a, b)
        places = list(zip(pair.sequence_ids, pair.offsets, strict=True))
        observed, others = (
            torch.tensor(
                [[own == side and i < end and j > start for own, (i, j) in places] for start, end in spans]
            )
            for side, spans in enumerate(words)
        )
        stages = torch.cat([torch.zeros_like(others[:1]), others])
        ids = torch.tensor(pair.ids).where(~(observed[:, None] | stages), self.mask).flatten(0, 1)
        segments = torch.tensor(pair.type_ids)
        states = torch.cat(
            [
                self.model(input_ids=part, token_type_ids=segments.expand_as(part))[0]
                for part in ids.split(batch)
            ]
        ).unflatten(0, (len(observed), -1))
        means = torch.einsum("kstd,kt->ksd", states, observed / observed.sum(1, keepdim=True))
        return (means[:, 1:] - means[:, :1]).norm(dim=2)


def main() -> None:
    a, b = "The loss is not convex.", "We added a proof, thank you!"
    chosen = [(a, ["loss", "convex"]), (b, ["added", "proof", "thank"])]
    words = [[[text.index(word), text.index(word) + len(word)] for word in own] for text, own in chosen]
    expected: dict[str, Any] = {"a": a, "b": b}
    for name in ("bert", "roberta", "deberta-v2"):
        distances = Reference(ROOT / "tests/encoder/data" / name).distances(a, b, words)
        expected[name] = [round(value, 5) for value in distances.flatten().tolist()]
    (ROOT / "tests/papers/pigeon/data/distances.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
