"""The Python module, beside the command line."""

import copy
import html
import json
import logging
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import argmine
import pytest
from argmine import results

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def miner():
    return argmine.PairMiner("lite")


@pytest.fixture(scope="module")
def parser():
    return argmine.TreeParser("lite")


@pytest.fixture(scope="module")
def many(miner, parser):
    return {
        "pairs": miner.mine_many,
        "tree": parser.parse_many,
        "discourse": argmine.DiscourseParser("lite").parse_many,
    }


@pytest.fixture(scope="module")
def samples(miner, parser, examples):
    draft = f"Reviewer 1\n{examples['rebuttal']}\nReviewer 2\nPlease see our reply to Reviewer 1."
    return {
        "pairs": miner.mine(examples["review"], examples["rebuttal"], id="review"),
        "tree": parser.parse(examples["essay"], id="essay"),
        "discourse": argmine.DiscourseParser("lite").parse(examples["essay"], id="essay"),
        "thread": argmine.ThreadMiner(miner).mine_draft(
            [ROOT / "examples/review.txt", examples["review"]], draft
        ),
    }


@pytest.mark.parametrize("task", ["pairs", "tree", "discourse"])
def test_batches_equal_the_command_line_and_single_calls(task, many, cli, records, write_lines, tmp_path):
    given = records(task, 40)
    path = write_lines(tmp_path / "in.jsonl", given)
    expected = [json.loads(line) for line in cli(task, path, "--format", "json").stdout.splitlines()]
    assert len(expected) == 40
    assert [result.to_dict() for result in many[task](given)] == expected
    assert [result.to_dict() for result in many[task](path)] == expected
    assert next(many[task]([given[17]])).to_dict() == expected[17]


@pytest.mark.parametrize(
    ("task", "files", "formats"),
    [
        ("pairs", ["review", "rebuttal"], ["json"]),
        ("tree", ["essay"], ["text", "html"]),
        ("discourse", ["essay"], ["rs3"]),
    ],
)
def test_exports_equal_the_command_line(task, files, formats, samples, cli):
    for name in formats:
        written = cli(task, *(ROOT / f"examples/{file}.txt" for file in files), "--format", name)
        assert samples[task].export(name) == written.stdout.decode()


def test_every_listed_format_is_written_and_another_is_refused(samples):
    for result in samples.values():
        assert {"text", "json", "html", "csv"} <= set(result.formats)
        assert len({result.export(name) for name in result.formats}) == len(result.formats)
    with pytest.raises(argmine.InputError, match="'rs3'.*argdown"):
        samples["tree"].export("rs3")


def check_declared(value, plain):
    """Each field is an attribute of that name, and the class declares it for type checkers."""
    if isinstance(plain, dict):
        assert type(value) is not results.Fields
        for name, field in plain.items():
            assert name in results._declared(type(value)) or hasattr(type(value), name)
            check_declared(getattr(value, name), field)
    elif isinstance(plain, list):
        for item, field in zip(value, plain, strict=True):
            check_declared(item, field)
    else:
        assert value == plain


def test_a_spreadsheet_is_read_and_saved_as_by_the_command_line(parser, cli, tmp_path):
    table = tmp_path / "class.csv"
    table.write_text("id;Essay;group\na;We should walk. It is healthy.;9a\n", encoding="utf-8")
    with pytest.raises(argmine.InputError, match='columns={"text": NAME}'):
        list(parser.parse_many(table))
    trees = list(parser.parse_many(table, columns={"text": "essay"}))
    assert [tree.fields for tree in trees] == [{"group": "9a"}]
    argmine.save(trees, tmp_path / "ours.xlsx")
    cli("tree", table, "--text-column", "essay", "-o", tmp_path / "theirs.xlsx")
    assert (tmp_path / "ours.xlsx").read_bytes() == (tmp_path / "theirs.xlsx").read_bytes()


def test_save_keeps_a_word_file_that_may_have_been_written_in(samples, tmp_path):
    own = tmp_path / "reply.docx"
    own.write_text("mine")
    with pytest.raises(argmine.InputError, match="force=True"):
        argmine.save(samples["thread"], own)
    assert own.read_text() == "mine"
    argmine.save(samples["thread"], own, force=True)
    assert own.read_bytes().startswith(b"PK")


def test_attributes_are_the_fields_of_the_json(samples):
    for result in samples.values():
        check_declared(result, result.to_dict())
    assert samples["pairs"].reviewer is None
    assert samples["pairs"].parts == []
    with pytest.raises(AttributeError):
        samples["tree"].unit  # noqa: B018
    with pytest.raises(AttributeError, match="read-only"):
        samples["tree"].id = "other"
    samples["tree"].to_dict()["units"].clear()
    assert samples["tree"].to_dict()["units"]


def test_offsets_slice_the_callers_own_string(miner, parser):
    text = "\ufeffThe 😀 model 𝒙 lacks a baseline.\r\n\r\nWhy is cafe\u0301 missing?\u2028Please explain это."
    result = miner.mine(text, "We added the 𝒙 baseline 👍.")
    assert result.review.text == text
    assert result.review.arguments
    assert all(text[point.start : point.end] == point.text for point in result.review.arguments)
    tree = parser.parse(text)
    assert len(tree.units + tree.left_out) > 1
    assert all(text[unit.start : unit.end] == unit.text for unit in tree.units + tree.left_out)


def test_given_units_and_sentences_are_kept(miner, parser):
    units = ["We should cycle", "to work. It is healthy."]
    assert [unit.text for unit in parser.parse(units).units] == units
    assert len(miner.mine(["One. Two.", "", "Three."]).review.sentences) == 3


def test_results_and_models_pickle(samples, miner, examples):
    for result in [*samples.values(), samples["thread"].reviews[1]]:
        again = pickle.loads(pickle.dumps(result))
        assert again == result == copy.deepcopy(result)
        assert again.to_dict() == result.to_dict()
        assert again.export("html") == result.export("html")
    assert samples["thread"].reviews[0] != samples["thread"].reviews[1]
    assert pickle.loads(pickle.dumps(samples["pairs"].pairs)) == samples["pairs"].pairs
    russian = pickle.loads(pickle.dumps(argmine.DiscourseParser("lite", relations="rrt", threads=1)))
    assert russian.parse(examples["essay"], id="essay").nodes != samples["discourse"].nodes


def test_the_notebook_view_keeps_text_as_text(parser):
    view = parser.parse('We should ban <img src=x onerror="alert(1)"> tags, as they leak.')._repr_html_()
    page = html.unescape(re.fullmatch(r'<div[^<]*<iframe [^<]*srcdoc="([^"<]*)"></iframe></div>', view)[1])
    assert '<base href="about:srcdoc">' in page
    assert "&lt;img" in page
    assert "<img" not in page


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda miner, parser: miner.mine("", "Thanks."), "review"),
        (lambda miner, parser: miner.mine(b"Bytes.", ""), "bytes"),
        (lambda miner, parser: parser.parse("A lone \udc80 half."), "surrogate"),
        (lambda miner, parser: parser.parse("word " * 20_001), "20,?000"),
        (lambda miner, parser: parser.parse("Text.", language="de"), "'de'"),
        (lambda miner, parser: parser.parse_many("no-such-file.jsonl"), "no-such-file.jsonl"),
        (lambda miner, parser: argmine.TreeParser("no-such-model"), "no such model"),
        (lambda miner, parser: argmine.TreeParser("lite", precision="int4"), "int4"),
        (lambda miner, parser: argmine.evaluate("tree", "no-such-file.jsonl"), "no-such-file.jsonl"),
    ],
)
def test_bad_input_is_a_value_error(call, message, miner, parser):
    with pytest.raises(ValueError, match=message) as raised:
        call(miner, parser)
    assert isinstance(raised.value, argmine.InputError)


def test_a_lone_surrogate_in_a_document_is_bad_input(miner):
    with pytest.raises(argmine.InputError, match=r"mine\.txt: .*lone surrogate"):
        argmine.ThreadMiner(miner).mine_reviews([("mine.txt", "Why caf\udce9?")])


def test_a_models_folder_need_not_be_named_in_utf8(tmp_path):
    folder = shutil.copytree(ROOT / "models/discourse-lite", tmp_path / "caf\udce9")
    parser = argmine.DiscourseParser(folder)
    assert parser.model == str(folder)
    assert parser.parse("We cycle, because it is healthy.").units


def test_misuse_is_a_type_error(parser):
    with pytest.raises(TypeError, match="thread"):
        argmine.TreeParser("lite", thread=1)
    with pytest.raises(TypeError, match="list"):
        parser.parse_many({"text": "One record, and not a list of them."})


def test_an_encoder_out_of_reach_is_an_os_error(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(OSError) as raised:
        argmine.TreeParser("base")
    assert isinstance(raised.value, argmine.UnavailableError)
    assert argmine.TreeParser().model == "lite"
    assert "lite" in caplog.text


def test_a_bad_record_fails_alone(parser, records, write_lines, tmp_path):
    good = records("tree", 30)
    errors = []
    mixed = [*good[:20], {"text": " "}, {"text": float("nan")}, 7, *good[20:]]
    assert [tree.id for tree in parser.parse_many(mixed, on_error=errors.append)] == [r["id"] for r in good]
    assert [str(error).split(":")[0] for error in errors] == ["record 21", "record 22", "record 23"]

    stream = parser.parse_many(write_lines(tmp_path / "in.jsonl", [good[0], '{"text": "torn', good[1]]))
    assert next(stream).id == "t0"
    with pytest.raises(argmine.InputError, match="in.jsonl:2"):
        next(stream)


def test_a_batch_reads_its_input_as_it_goes(records):
    given = iter(records("tree", 1000))
    next(argmine.TreeParser("lite", threads=1).parse_many(given))
    assert len(list(given)) > 900


def test_notices_reach_the_logger_from_any_thread(parser, caplog):
    german = "Die Städte sollten mehr Bäume pflanzen, weil sie die Straßen kühlen und weil sie schön sind."
    with caplog.at_level(logging.WARNING, logger="argmine"):
        assert len(list(parser.parse_many([german] * 8))) == 8
    assert len(caplog.records) == 8


def test_threads_share_a_model(miner, records):
    given = records("pairs", 12)
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda record: miner.mine(**record), given))
    assert together == list(miner.mine_many(given))


def test_the_gil_is_released(examples):
    native = argmine.TreeParser("lite", threads=1)._native
    line = json.dumps({"text": examples["essay"]}).encode()
    inside = threading.Event()
    seen = []

    def work():
        inside.set()
        native.run([(line, "")] * 10, "")
        seen.append("work done")

    # With no switches by the clock, this thread runs before the other ends only if that gives up the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        inside.wait()
        seen.append("main ran")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == ["main ran", "work done"]


def test_ctrl_c_stops_a_call_midway_and_leaves_the_model_sound(parser, caplog):
    # Each of these texts gives a notice once it is parsed, so the log shows how far the one call came.
    german = "Die Städte sollten mehr Bäume pflanzen, weil sie die Straßen kühlen und schön sind. " * 20
    line = json.dumps({"text": german}).encode()
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            parser._native.run([(line, "")] * 2000, "")
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert len(caplog.records) < 2000
    assert parser.parse("We should cycle, because it is healthy.").units


def test_train_and_evaluate_take_results_in_memory(miner, records, tmp_path):
    gold = list(miner.mine_many(records("pairs", 4)))
    assert argmine.evaluate("pairs", gold, predictions=[each.to_dict() for each in gold])["ape_f1"] == 100
    settings = {"training.epochs": 1, "members": 1}
    dev = list(miner.mine_many(records("pairs", 6)[4:]))
    scores = argmine.train("pairs-lite", gold, tmp_path / "model", dev=dev, settings=settings, threads=1)
    assert scores["am_f1"] == argmine.evaluate("pairs", dev, model=tmp_path / "model")["am_f1"]
    assert json.loads((tmp_path / "model/config.json").read_text())["recipe"]["training"]["epochs"] == 1


def test_the_command_runs_as_a_module():
    done = subprocess.run([sys.executable, "-m", "argmine", "tree", "no-such-file"], capture_output=True)
    assert done.returncode == 2
    assert b"no-such-file" in done.stderr


def test_the_examples_of_the_docs_run(code_blocks, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(code_blocks("python.md", "python")), {})
    assert "claim" in capsys.readouterr().out
    assert (tmp_path / "essay.svg").read_text().count("<svg") == 1
