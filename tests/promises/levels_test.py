"""A folder sees the headers of the levels below it, and no others."""

import json
import pathlib
import shlex
import subprocess
import unittest

from program import PROGRAM

COMMANDS = json.loads((pathlib.Path(PROGRAM).parents[1] / "compile_commands.json").read_bytes())


def finds(library, header):
    """Whether the compiler finds the header, with the include paths of the library's own files."""
    entry = next(entry for entry in COMMANDS if f"/argmine_{library}.dir/" in entry["output"])
    compiler, *flags = shlex.split(entry["command"])
    command = [compiler, *(flag for flag in flags if flag.startswith("-I")), "-E", "-P", "-x", "c++", "-"]
    source = f'#if __has_include("{header}")\nfound\n#endif\n'
    return "found" in subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


class Levels(unittest.TestCase):
    def test_an_include_reaches_down_and_never_up_or_across(self):
        for owner, header, stranger in [
            ("formats", "formats/xml.h", "text"),
            ("learning", "learning/recipe.h", "encoder"),
            ("reviews", "reviews/analyser.h", "trees"),
            ("pigeon", "papers/pigeon/tagging/model.h", "reviews"),
            ("dbap", "papers/dbap/model.h", "trees"),
            ("dbap", "papers/dbap/model.h", "pigeon"),
        ]:
            with self.subTest(header=header, stranger=stranger):
                self.assertTrue(finds(owner, header))
                self.assertTrue(finds(stranger, "support/errors.h"))
                self.assertFalse(finds(stranger, header))


if __name__ == "__main__":
    unittest.main()
