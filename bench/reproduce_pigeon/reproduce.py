"""Trains and scores what the file of results lacks, then writes PIGEON's tables and figures from it."""

import argparse
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tomllib
from math import prod
from pathlib import Path
from typing import Any

import experiments
import figures
import tables
from experiments import CORPORA, Row, Settings
from results import Record, Results

ROOT = Path(__file__).resolve().parents[2]


def recipe_settings(name: str) -> dict[str, Any]:
    """With dotted keys."""
    table = tomllib.loads((ROOT / f"recipes/{name}.toml").read_text(encoding="utf-8"))
    settings = recipe_settings(table.pop("extends")) if "extends" in table else {}
    for key, value in table.items():
        settings |= {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
    return settings


def count_parameters(model: Path) -> int:
    """Without the pretrained encoder's, as in Table 7."""
    with (model / "weights.safetensors").open("rb") as file:
        arrays = json.loads(file.read(struct.unpack("<Q", file.read(8))[0]))
    left_out = ("__metadata__", "encoder_change.", "tuned.")
    return sum(prod(array["shape"]) for name, array in arrays.items() if not name.startswith(left_out))


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


class Runner:
    def __init__(self, flags: argparse.Namespace, results: Results) -> None:
        self.flags = flags
        self.results = results

    def file(self, corpus: str, part: str) -> Path:
        return Path(self.flags.data, CORPORA[corpus], f"{part}.txt")

    def ask(self, request: str, path: Path, subject: str | Path = "", *more: str) -> Any:
        words = [str(subject), str(self.flags.threads), self.flags.device, *more] if subject else []
        command = [str(self.flags.bin / "reproduce_pigeon"), request, str(path), *words]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def train(self, recipe: str, settings: Settings, corpus: str, model: Path) -> Record:
        command = [str(self.flags.bin / "argmine"), "train", recipe, "-o", str(model)]
        data = [str(self.flags.data / part) for part in experiments.training_data(corpus, self.flags.setting)]
        command += ["--data", *data, "--dev", str(self.file(corpus, "dev"))]
        command += ["--threads", str(self.flags.threads), "--device", self.flags.device]
        command += [f"--set={key}={value}" for key, value in settings.items()]
        log = ""
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            for line in process.stderr or []:
                sys.stderr.write(line)
                log += line
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        # A resumed training has the time of its own epochs only.
        epochs, seconds = len(re.findall(r", epoch \d+/", log)), re.search(r"took ([\d.]+) s of CPU", log)
        return {"epoch_seconds": round(float(seconds[1]) / epochs, 1)} if seconds and epochs else {}

    def score(self, model: Path, corpus: str) -> Record:
        dev, test = (self.ask("score", self.file(corpus, part), model) for part in ("dev", "test"))
        kept = [f"{task}_{measure}" for task in ("am", "ape") for measure in ("precision", "recall", "f1")]
        correct, total = (" ".join(map(str, column)) for column in zip(*test["documents"], strict=True))
        return {
            "dev": {key: dev["scores"][key] for key in kept},
            "test": {key: test["scores"][key] for key in kept},
            "parameters": count_parameters(model),
            "test_seconds": round(test["seconds"], 1),
            "correct": correct,
            "total": total,
        }

    def run(self, row: Row, corpus: str, seed: int) -> None:
        sized = experiments.at_size(row, corpus, self.flags.setting)
        settings = sized.settings | {"seed": seed}
        fingerprint = digest(recipe_settings(sized.recipe) | settings, corpus, row.needs, self.flags.setting)
        record: Record = {"name": row.name, "corpus": corpus, "seed": seed, "fingerprint": fingerprint}
        if any(old["fingerprint"] == fingerprint for old in self.results.runs(row.name, corpus)):
            return
        # The points of the curves that equal the recipe are PIGEON's own run.
        if same := next((old for old in self.results.records if old["fingerprint"] == fingerprint), None):
            self.results.put(same | record)
            return
        if row.needs:
            if not (given := getattr(self.flags, row.needs)):
                print(f"{row.name} is not run: it needs --{row.needs}", file=sys.stderr)
                return
            settings["graph.encoder" if row.needs in ("sbert", "sroberta") else "graph.path"] = given
            record["with"] = Path(given).name

        print(f"{row.name} on {corpus}, seed {seed}", file=sys.stderr)
        model = ROOT / "build/reproduce-pigeon" / fingerprint
        record |= {"recipe": sized.recipe, "settings": sized.settings}
        record |= self.train(sized.recipe, settings, corpus, model)
        self.results.put(record | self.score(model, corpus))
        shutil.rmtree(model)

    def describe_data(self) -> None:
        """Table 4 and Figure 5."""
        fixed = {"seed": 1, "fingerprint": ""}
        for corpus in CORPORA:
            if not self.results.runs("statistics", corpus):
                parts = [self.ask("statistics", self.file(corpus, part)) for part in ("train", "dev", "test")]
                self.results.put({"name": "statistics", "corpus": corpus, **fixed, "parts": parts})
        if not self.results.runs("similarities", "RR-S"):
            recipe = experiments.at_size(experiments.PIGEON, "RR-S", self.flags.setting).recipe
            found = self.ask("similarities", self.file("RR-S", "test"), recipe, "encoder.tuning=frozen")
            self.results.put({"name": "similarities", "corpus": "RR-S", **fixed, **found})


def read_flags() -> argparse.Namespace:
    wordnet = Path("/usr/share/wordnet")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds rr/ and elife/")
    parser.add_argument("--setting", choices=["quick", "paper"], default="quick", help="paper needs a GPU")
    parser.add_argument("--seeds", type=int, help="default: 3 for Table 1 on RR-S and else 1; 5 for paper")
    parser.add_argument(
        "--only", default="", help='a regular expression for the runs, such as "w/o.* on RR-S"'
    )
    parser.add_argument("--results", type=Path, help="a file to use in place of the committed one")
    parser.add_argument(
        "--report", action="store_true", help="run nothing; only write the tables and figures"
    )
    parser.add_argument("--word2vec", help="a file of word vectors")
    parser.add_argument("--glove", help="a file of word vectors")
    parser.add_argument(
        "--wordnet", default=str(wordnet) if wordnet.is_dir() else None, help="WordNet's folder"
    )
    parser.add_argument("--sbert", default="sentence-transformers/all-MiniLM-L6-v2", help="an encoder")
    parser.add_argument("--sroberta", help="an encoder, such as sentence-transformers/all-distilroberta-v1")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="where the programs are")
    return parser.parse_args()


def write_report(results: Results, setting: str, committed: bool) -> None:
    """The committed results go into the docs, and any others beside their file."""
    folder = ROOT / "docs" if committed else results.path.parent
    (folder / "pigeon-curves.svg").write_text(figures.curves(results), encoding="utf-8")
    (folder / "pigeon-similarities.svg").write_text(figures.similarities(results), encoding="utf-8")
    blocks = tables.blocks(results)
    print(f"The {setting} setting\n\n" + "\n\n".join(blocks.values()))
    if committed:
        page = folder / "pigeon.md"
        marked = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
        text = marked.sub(lambda m: f"{m[1]}\n{blocks[m[2]]}\n\n{m[3]}", page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")


def main() -> None:
    flags = read_flags()
    committed = flags.setting == "quick" and not flags.results
    usual = (
        Path(__file__).with_name("quick.jsonl") if committed else ROOT / "build/reproduce-pigeon/paper.jsonl"
    )
    results = Results(flags.results or usual)
    results.path.parent.mkdir(parents=True, exist_ok=True)
    if not flags.report:
        runner = Runner(flags, results)
        for row, corpus, seed in experiments.plan(flags.setting, flags.seeds):
            if re.search(flags.only, f"{row.name} on {corpus}"):
                runner.run(row, corpus, seed)
        runner.describe_data()
    write_report(results, flags.setting, committed)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # The program has said why.
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
