"""run.py SECONDS JOBS [READER...]: fuzzes each reader from a few good files, in build/fuzz/."""

import io
import json
import os
import pathlib
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

ROOT = pathlib.Path("build/fuzz")
SEEDS = pathlib.Path("tests/fuzz/seeds")
REVIEW = "Weaknesses:\nW1. See Fig. 3, et al. (2021) $x. Y$.\n\n> Why?\n- café 🙂 Почему?"
REPLY = "**W1:** Fixed."
ESSAY = "We should plant trees, because they give shade. Some say that they cost too much, but they last."
RR = "Why?\tB-Review\tB-1\tReview\t7\nSo.\tI-Review\tI-1\tReview\t7\nBecause.\tB-Reply\tB-1\tReply\t7\n\n"
LATEX = r"""\documentclass{article}\newcommand{\reply}[1]{\textbf{#1}}\begin{document}\section{A} % note
\begin{itemize}\item \emph{Why} $x$?\end{itemize} \reply{Caf\'e~\cite{a}} {\color{blue} So.}\end{document}"""
WORD = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:pPr>
<w:pStyle w:val="Quote"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:rPr><w:i/>
</w:rPr><w:t>Why?</w:t><w:br/></w:r></w:p></w:body></w:document>"""
WORD_LISTS = """<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>
<w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%1)"/></w:lvl></w:abstractNum><w:num w:numId="1">
<w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="4"/></w:lvlOverride>
</w:num></w:numbering>"""
WORD_STYLES = """<w:styles><w:style w:styleId="Quote"><w:name w:val="Quote"/><w:basedOn w:val="Normal"/>
<w:rPr><w:color w:val="0000FF"/></w:rPr></w:style></w:styles>"""
WORKBOOK = """<workbook xmlns:r="r"><workbookPr date1904="1"/><sheets><sheet name="A" r:id="a"/></sheets>
</workbook>\f<Relationships><Relationship Id="a" Type="/worksheet" Target="sheet.xml"/><Relationship Id="b"
Type="/sharedStrings" Target="strings.xml"/><Relationship Id="c" Type="/styles" Target="/xl/styles.xml"/>
</Relationships>\f<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c></row><row><c s="0"><f/>
<v>45.5</v></c><c t="inlineStr"><is><r><t>So_x000D_.</t></r></is></c></row></sheetData></worksheet>\f<sst>
<si><t>Text</t></si></sst>\f<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]d h%"/></numFmts>
<cellXfs><xf numFmtId="164"/></cellXfs></styleSheet>"""
DISAPERE = {
    "metadata": {"forum_id": "f", "review_id": "r"},
    "review_sentences": [{"text": "Why?", "suffix": "\n", "review_action": "arg_request"}],
    "rebuttal_sentences": [{"text": "So.", "suffix": "", "alignment": ["context_sentences", [0]]}],
}


def written(verb, name, record):
    command = ["build/bin/argmine", verb, "-", "--model", "lite", "--format", name]
    return subprocess.run(command, input=json.dumps(record).encode(), capture_output=True, check=True).stdout


def word_file():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("word/document.xml", WORD)
    return packed.getvalue()


def seeds():
    essay, pair = {"text": ESSAY}, {"review": REVIEW, "rebuttal": REPLY}
    spans = {**essay, "spans": [{"start": 0, "end": 9, "kind": "Position", "effectiveness": "Adequate"}]}
    forum = json.loads(pathlib.Path("examples/forum.json").read_bytes())
    header = b'{"__metadata__":{"a":"b"},"w":{"dtype":"F16","shape":[2,1],"data_offsets":[0,4]}}'
    return {
        "decode": [REVIEW.encode(name, "ignore") for name in ["utf-8-sig", "utf-16", "cp1251", "cp1252"]],
        "sentences": [REVIEW, REVIEW.replace("\n", " ") * 9],
        "tokenizers": [REVIEW + " [SEP] <s> 数据"],
        "safetensors": [len(header).to_bytes(8, "little") + header + b"1234"],
        "pairs-json": [json.dumps({**pair, "rebuttal": [REPLY]}), written("pairs", "json", pair)],
        "tree-json": [written(verb, "json", essay) for verb in ["tree", "discourse"]] + [json.dumps(spans)],
        "rr": [RR],
        "disapere": [json.dumps(DISAPERE)],
        "openreview": [json.dumps(forum)],
        "saved-threads": [written("pairs", "json", record) for record in [pair, forum]],
        "csv": ['Essays\n\nid;Text;own\r\na;"So, ""we""\ndo.";1\n', "text\nWe should."],
        "xlsx": [WORKBOOK],
        "docx": [word_file(), "\f".join([WORD, WORD_LISTS, WORD_STYLES])],
        "latex": [LATEX],
        "pdf": [],
        "jats": [pathlib.Path("examples/article.xml").read_bytes()],
        "brat": [ESSAY.encode() + b"\f" + written("tree", "brat", essay)],
        "microtexts": [written("tree", "xml", essay)],
        "rs3": [written("discourse", "rs3", essay)],
    }


def fuzz(reader, files, seconds):
    corpus = ROOT / "corpora" / reader
    corpus.mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(files):
        (corpus / f"seed-{number}").write_bytes(content.encode() if isinstance(content, str) else content)
    flags = [f"-max_total_time={seconds}", "-timeout=25", f"-artifact_prefix={ROOT}/{reader}-"]
    outcome = subprocess.run(
        [ROOT / "bin/fuzz_readers", *flags, corpus, *SEEDS.glob(reader)],
        env={**os.environ, "FUZZ_READER": reader},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    print(
        f"{reader}:", "\n".join(outcome.stderr.splitlines()[-50 if outcome.returncode else -1 :]), flush=True
    )
    return outcome.returncode == 0


if __name__ == "__main__":
    known = seeds()
    with ThreadPoolExecutor(int(sys.argv[2])) as pool:
        results = list(
            pool.map(lambda reader: fuzz(reader, known[reader], sys.argv[1]), sys.argv[3:] or known)
        )
    sys.exit(not all(results))
