"""Damaged or odd scenes, workbooks, ARFF, LIBSVM and tables of hypotheses are read rightly or refused."""

import io
import zipfile
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.damage import damaged_bytes, damaged_json
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.rules.tables import read_table
from vcexplorer.core.errors import Refusal
from vcexplorer.scene.files import decode_scene, encode_scene
from vcexplorer.scene.tables.proposal import propose, settled

SAMPLES = Path(__file__).parent / "samples"
PIECES = [*(bytes([each]) for each in b"019.-e,:;'\" \n\t%#?{}@\\"), b"", b"1e999", b"nan", b"99999999"]
IN_XML = [*PIECES, b"<", b">", b"ZZ", b't="s"', b't="e"', b't="b"']


def read_or_refused(data):
    try:
        proposal = propose(data)
    except Refusal:
        return False
    if proposal.sample:
        assert propose(data, settled(proposal)).sample.points == proposal.sample.points
    return True


def test_a_damaged_scene_of_format_2_is_refused_or_can_be_saved_again():
    chance, data, opened = Random(0), (SAMPLES / "version-2.vcx").read_bytes(), 0
    for _ in range(150):
        with suppress(Refusal):
            scene = decode_scene(damaged_json(data, chance)[0])
            opened += 1
            assert decode_scene(encode_scene(scene)) == scene
    assert 0 < opened < 150


@pytest.mark.parametrize("name", ["two-classes.arff", "four-classes.arff", "sparse.libsvm"])
def test_a_damaged_text_is_read_or_refused(name):
    chance, data = Random(0), (SAMPLES / "tables" / name).read_bytes()
    assert sum(read_or_refused(damaged_bytes(data, chance, PIECES).decode()) for _ in range(60))


@pytest.mark.parametrize("name", ["workbook.xlsx", "two-sheets.xlsx"])
def test_a_workbook_that_is_damaged_outside_or_inside_is_read_or_refused(name):
    chance, data, results = Random(0), (SAMPLES / "tables" / name).read_bytes(), set()
    whole = zipfile.ZipFile(io.BytesIO(data))
    for _ in range(50):
        results.add(read_or_refused(damaged_bytes(data, chance)))
        hit = chance.choice([part for part in whole.namelist() if "sheet" in part or "workbook" in part])
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
            for part in whole.namelist():
                text = whole.read(part)
                book.writestr(part, damaged_bytes(text, chance, IN_XML) if part == hit else text)
        results.add(read_or_refused(packed.getvalue()))
    assert results == {True, False}


def test_a_damaged_xls_is_read_or_refused():
    chance, data = Random(0), (SAMPLES / "tables" / "old-workbook.xls").read_bytes()
    assert {read_or_refused(damaged_bytes(data, chance)) for _ in range(60)} == {True, False}


def packed(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return data.getvalue()


def xlsx_ending_in(row):
    whole = zipfile.ZipFile(SAMPLES / "tables" / "workbook.xlsx")
    return packed(
        {n: whole.read(n).replace(b"</sheetData>", row + b"</sheetData>") for n in whole.namelist()}
    )


def ods_ending_in(cell):
    def row(*cells, times=1):
        return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'

    number = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    gap = '<table:table-cell table:number-columns-repeated="12"/>'
    rows = row(number(1.5), number(2), gap, times=4) + row(gap, times=999_995) + row(gap, cell or gap)
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:document-content><table:table table:name="T">{rows}</table:table>'
            "</office:document-content>",
        }
    )


def test_a_stray_value_far_from_the_table_is_refused_before_the_sheet_is_laid_out():
    xls = (SAMPLES / "tables" / "old-workbook.xls").read_bytes()
    first_text = b"\xfd\0\x0a\0\0\0\0\0"  # the record of the text in cell A1
    for data, place in [
        (xlsx_ending_in(b'<row r="1048576"><c r="AM1048576"><v>1</v></c></row>'), "1,048,576 and column 39"),
        (
            ods_ending_in('<table:table-cell office:value-type="float" office:value="1"/>'),
            "1,000,000 and column 13",
        ),
        (xls.replace(first_text, first_text[:4] + b"\xff\xff\xff\0"), "65,536 and column 256"),
    ]:
        with pytest.raises(Refusal, match=f"as far as row {place}"):
            propose(data)


def test_empty_formatting_far_from_the_table_does_no_harm():
    for data in xlsx_ending_in(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'), ods_ending_in(""):
        assert len(propose(data).sample.points) == 4


def drawn_points(chance):
    inputs, values = chance.randint(1, 10), ["0", "0", "1", "-2", "0.25", "17.5", "1e-3", "1200"]
    rows = [[*chance.choices(values, k=inputs), chance.choice("01")] for _ in range(chance.randint(0, 6))]
    rows += [["3.5"] * inputs + ["0"], ["-4"] * inputs + ["1"]]
    return rows, tuple(tuple(map(Decimal, row)) for row in rows)


def test_what_weka_and_libsvm_write_is_read_back():
    chance = Random(0)
    for _ in range(30):
        rows, points = drawn_points(chance)
        end, comma = chance.choice(["\n", "\r\n"]), chance.choice([",", ", ", " , "])
        name, words = chance.choice(["m{}", "'size {}'"]), chance.choice([("no", "yes"), ("'a b'", "'c, d'")])
        arff = ["% A comment, with 2 numbers: 1, 2", "@RELATION r"]
        arff += [f"@attribute {name.format(i)} numeric" for i in range(len(rows[0]) - 1)]
        arff += [f"@attribute class {{{','.join(words)}}}", "", chance.choice(["@data", "@DATA "])]
        arff += [comma.join([*row[:-1], words[int(row[-1])]]) for row in rows] + ["%"]
        labels = chance.choice([("0", "1"), ("-1", "+1"), ("1", "2")])
        libsvm = [
            " ".join([labels[int(row[-1])], *(f"{i}:{x}" for i, x in enumerate(row[:-1], 1) if x != "0")])
            for row in rows
        ]
        for lines in (arff, libsvm):
            assert propose(end.join(lines).encode()).sample.points == points, lines


def test_a_libsvm_row_that_gives_an_input_twice_is_refused():
    with pytest.raises(Refusal, match="line 2 gives the same input twice"):
        propose("-1 1:0.5 2:1\n1 1:2 2:3 1:5\n1 1:7 2:2")


def test_any_table_of_hypotheses_keeps_its_digits_or_is_refused():
    chance, read = Random(0), 0
    for _ in range(1000):
        body = "".join(chance.choices([*"000111,; \t\n\r\x1c\xa02", "01,", "10\n"], k=chance.randint(0, 9)))
        with suppress(Refusal):
            table = read_table(body)
            read += 1
            assert [c for c in table.text if c in "01"] == [c for c in body if c in "01"]
            assert parse_class(f"table:{body}").id == table.text
    assert read > 100
