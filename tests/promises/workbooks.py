"""Makes and reads workbooks and Word files with none of argmine's code."""

import re
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
DATE_STYLE, PADDED_STYLE = 1, 2
STYLES = f"""<styleSheet xmlns="{MAIN}"><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>"""


def write_workbook(path, sheets, hidden=()):
    """`sheets` maps a name to its rows. A cell is a text, None, or its XML's attributes and content."""
    strings = []

    def cell(value, place):
        if isinstance(value, tuple):
            return f'<c r="{place}" {value[0]}>{value[1]}</c>'
        strings.append(f'<si><t xml:space="preserve">{escape(value)}</t></si>')
        return f'<c r="{place}" t="s"><v>{len(strings) - 1}</v></c>'

    def row(cells, n):
        filled = "".join(cell(value, f"{chr(65 + i)}{n}") for i, value in enumerate(cells) if value)
        return f'<row r="{n}">{filled}</row>'

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        links = {"s": ("sharedStrings", "sharedStrings.xml"), "f": ("styles", "styles.xml")}
        entries = ""
        for number, (name, rows) in enumerate(sheets.items()):
            data = "".join(row(cells, n) for n, cells in enumerate(rows, 1))
            sheet = f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>'
            archive.writestr(f"xl/worksheets/{number}.xml", sheet)
            links[f"w{number}"] = ("worksheet", f"worksheets/{number}.xml")
            state = "hidden" if name in hidden else "visible"
            entries += f'<sheet name="{name}" r:id="w{number}" state="{state}"/>'
        book = f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{entries}</sheets></workbook>'
        listed = "".join(
            f'<Relationship Id="{i}" Type="{LINKS}/{t}" Target="{to}"/>' for i, (t, to) in links.items()
        )
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{listed}</Relationships>")
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{MAIN}">{"".join(strings)}</sst>')
        archive.writestr("xl/styles.xml", STYLES)
    return path


def read_workbook(path):
    """Each sheet's rows, as dicts by its header. A formula fails the test."""
    with zipfile.ZipFile(path) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): link.get("Target") for link in links}
        sheets = {}
        for entry in book.iterfind(".//{*}sheet"):
            sheet = ElementTree.fromstring(archive.read("xl/" + parts[entry.get(f"{{{LINKS}}}id")]))
            assert sheet.find(".//{*}f") is None
            header, *rows = [
                {re.match("[A-Z]+", cell.get("r"))[0]: "".join(cell.itertext()) for cell in row}
                for row in sheet.iterfind(".//{*}row")
            ]
            sheets[entry.get("name")] = [{name: row.get(c, "") for c, name in header.items()} for row in rows]
    return sheets


def word_paragraphs(path):
    with zipfile.ZipFile(path) as archive:
        document = ElementTree.fromstring(archive.read("word/document.xml"))
    return ["".join(paragraph.itertext()) for paragraph in document.iterfind(".//{*}p")]
