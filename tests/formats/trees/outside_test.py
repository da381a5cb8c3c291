"""Reads the files that argmine writes with arguebuf and rst2dep, and compares them with its JSON."""

import importlib
import importlib.util
import io
import json
import subprocess
import sys
import unittest

import arguebuf

TEXTS = ["examples/essay.txt", "examples/essay-ru.txt"]


def argmine(*arguments, given=None):
    command = ["build/bin/argmine", *arguments]
    return subprocess.run(command, input=given, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def parsed(verb):
    return [
        json.loads(line) for line in argmine(verb, *TEXTS, "--model", "lite", "--format", "json").splitlines()
    ]


def converted(tree, name):
    return argmine("convert", "-", "--format", name, given=json.dumps(tree))


def links_in(graph):
    """Each support or attack as (source text, whether it attacks, target text)."""
    links = set()
    for node in graph.scheme_nodes.values():
        (source,), (target,) = graph.incoming_nodes(node), graph.outgoing_nodes(node)
        if isinstance(node.scheme, arguebuf.Support | arguebuf.Attack):
            links.add((source.plain_text, isinstance(node.scheme, arguebuf.Attack), target.plain_text))
    return links


class Arguebuf(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.trees = parsed("tree")
        # arguebuf runs a claim and its restatements together, in a different way for each format.
        for tree in cls.trees:
            for unit in tree["units"]:
                unit["restatement"] = False

    def check(self, name, load, root_prefix=""):
        for tree in self.trees:
            units = tree["units"]
            texts = [(root_prefix if unit["head"] is None else "") + unit["text"] for unit in units]
            expected = {
                (unit["text"], unit["function"] == "attack", texts[unit["head"]])
                for unit in units
                if unit["head"] is not None
            }
            self.assertEqual(links_in(load(converted(tree, name))), expected, tree["id"])

    def test_xaif(self):
        self.check("xaif", lambda text: arguebuf.load.xaif(json.loads(text)))

    def test_microtexts_xml(self):
        self.check("xml", lambda text: arguebuf.load.microtexts(io.BytesIO(text.encode())))

    def test_brat(self):
        self.check("brat", lambda text: arguebuf.load.brat(io.StringIO(text)), root_prefix=". ")


class Rst2dep(unittest.TestCase):
    def test_its_dependencies_of_our_rs3_are_our_rsd(self):
        # The package's __init__ imports a tagger that is not installed, so load the converter's module alone.
        sys.path.insert(0, importlib.util.find_spec("rst2dep").submodule_search_locations[0])
        make_rsd = importlib.import_module("rst2dep").make_rsd

        def columns(table):
            rows = [line.split("\t") for line in table.splitlines() if line]
            return [(row[0], row[1], row[6], row[7]) for row in rows]

        for tree in parsed("discourse"):
            theirs = make_rsd(converted(tree, "rs3"), as_text=True)
            self.assertEqual(columns(converted(tree, "rsd")), columns(theirs), tree["id"])


if __name__ == "__main__":
    unittest.main()
