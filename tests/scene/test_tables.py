import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vcexplorer.core.errors import Refusal
from vcexplorer.scene.opening import Opened
from vcexplorer.scene.tables.choices import TableChoices
from vcexplorer.scene.tables.proposal import propose, remedy, settled

POINTS = [(0.5, 4, 1), (-3, 2.25, 0), (12, -1.5, 1)]


def read_table(data, **choices):
    proposal = propose(data, TableChoices(**choices))
    if not proposal.certain:
        raise Refusal(remedy(proposal))
    return proposal.sample


def plain(data, **choices):
    return [(float(point.x), float(point.y), point.label) for point in read_table(data, **choices).points]


ORDINARY = {
    "commas": "0.5,4,1\n-3,2.25,0\n12,-1.5,1\n",
    "a header": "x,y,label\n0.5,4,1\n-3,2.25,0\n12,-1.5,1",
    "semicolons and decimal commas": "x;y;Klasse\r\n0,5;4;1\r\n-3;2,25;0\r\n12;-1,5;1\r\n",
    "tabs and decimal commas": "0,5\t4\t1\n-3\t2,25\t0\n12\t-1,5\t1\n",
    "spaces and decimal commas": "0,5 4 1\n-3 2,25 0\n12 -1,5 1\n",
    "quoted decimal commas": '"0,5",4,1\n-3,"2,25",0\n12,"-1,5",1\n',
    "aligned columns": "    x      y  label\n  0.5   4.00      1\n -3.0   2.25      0\n 12.0  -1.50      1\n",
    "old Macintosh line ends": "0.5,4,1\r-3,2.25,0\r12,-1.5,1\r",
    "doubled line ends": "0.5,4,1\r\r\n-3,2.25,0\r\r\n12,-1.5,1\r\r\n",
    "plus and minus one": "0.5, 4, +1\n-3, 2.25, -1\n12, -1.5, +1\n",
    "signs": "0.5 4 +\n-3 2.25 -\n12 -1.5 +\n",
    "words as typed": "0.5,4,Yes\n-3,2.25,no\n12,-1.5,YES.\n",
    "true minus signs": "0.5,4,1\n−3,2.25,0\n12,–1.5,1\n",
    "a title and blank rows": "Week 3, 2024,,\n,,\nx,y,label\n0.5,4,1\n,,\n-3,2.25,0\n\n12,-1.5,1\n,,\n",
    "a title and no header": "My 3 points\n\n0.5,4,1\n-3,2.25,0\n12,-1.5,1\n",
    "a title of numbers": "Points,2024,3\nname,x,y,label\na,0.5,4,1\nb,-3,2.25,0\nc,12,-1.5,1\n",
    "Excel's hint": "sep=;\nx;y;c\n0,5;4;1\n-3;2,25;0\n12;-1,5;1\n",
    "other names and units": "id,mass,height,kind\n-,kg,m,-\n7,0.5,4,b\n8,-3,2.25,a\n9,12,-1.5,b\n",
    "extra columns": 'note,y,w,x,label\n"a, b",4,9,0.5,1\n"c\nd",2.25,8,-3,0\ne,-1.5,7,12,1\n',
    "the label first": "kind,u,v\nb,0.5,4\na,-3,2.25\nb,12,-1.5\n",
    "y as the label": "x1,x2,y\n0.5,4,1\n-3,2.25,-1\n12,-1.5,1\n",
    "a table set in from the corner": ",,,\n,u,v,w\n,0.5,4,1\n,-3,2.25,0\n,12,-1.5,1\n",
    "a total": "name,x,y,label\nA,0.5,4,1\nB,-3,2.25,0\nC,12,-1.5,1\nTotal,9.5,4.75,2\n",
    "numbered rows": "1,0.5,4,1\n2,-3,2.25,0\n3,12,-1.5,1\n",
    "pandas": ",u,v,w\n0,0.5,4.0,True\n1,-3.0,2.25,False\n2,12.0,-1.5,True\n",
    "pandas with no names": ",0,1,2\n0,0.5,4.0,1\n1,-3.0,2.25,0\n2,12.0,-1.5,1\n",
    "R": '"x" "y" "label"\n"1" 0.5 4 1\n"2" -3 2.25 0\n"3" 12 -1.5 1\n',
    "NumPy": "# x y label\n5.0e-01 4.0e+00 1.0e+00\n-3.0e+00 2.25e+00 0.0e+00\n1.2e+01 -1.5e+00 1.0e+00\n",
    "a printed array": "[[ 0.5   4.    1.  ]\n [-3.    2.25  0.  ]\n [12.   -1.5   1.  ]]",
    "a typed list": "[(0.5, 4, 1), (-3, 2.25, 0), (12, -1.5, 1)]",
    "comments": "# made on 3 May 2024\n0.5,4,1\n# 7,7,1\n-3,2.25,0\n12,-1.5,1\n",
    "Markdown": "| x | y | label |\n|---|---|---|\n| 0.5 | 4 | 1 |\n| -3 | 2.25 | 0 |\n| 12 | -1.5 | 1 |\n",
    "a fenced block": "```csv\n0.5,4,1\n-3,2.25,0\n12,-1.5,1\n```\n",
    "names with a hash": "name,x,y,label\n#1,0.5,4,1\n# a comment\n#2,-3,2.25,0\n#3,12,-1.5,1\n",
    "ARFF": "% 3 points\n@RELATION r\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE c REAL\n@ATTRIBUTE k {'p, q',r}\n"
    "@DATA\n0.5,4,r\n%\n-3,2.25,'p, q'\n12,-1.5,r\n",
    "LIBSVM": "1 1:0.5 2:4\n-1 1:-3 2:2.25 # a remark\n1 1:12 2:-1.5\n",
    "two files joined": "x,y,label\n0.5,4,1\nx,y,label\n-3,2.25,0\n12,-1.5,1\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_table_gives_the_same_points_as_a_clean_one(form):
    assert plain(ORDINARY[form].encode()) == POINTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_is_read(encoding):
    assert plain("Größe;Höhe;Art\n0,5;4;thé\n–3;2,25;café\n12;–1,5;thé\n".encode(encoding)) == POINTS


def test_the_encoding_is_told_from_the_whole_file():
    text = "x,y,label,note\n" + f"1,2,tea,{'-' * 60}\n" * 4000 + "3,4,thé,-"
    assert read_table(text.encode()).label_words == ("tea", "thé")


def test_coordinates_keep_every_digit():
    assert read_table("0.1000000000000000000001,1e-30").points[0].x == Decimal("0.1000000000000000000001")


@pytest.mark.parametrize(
    "text", ['"1,250.5",2\n3,4', "1.250,5;2\n3;4", "1\u00a0250,5;2\n3;4", "1'250.5\t2\n3\t4"]
)
def test_thousands_are_read_where_the_decimal_mark_is_plain(text):
    assert plain(text) == [(1250.5, 2, 0), (3, 4, 0)]


def test_whole_numbers_that_happen_to_count_are_still_x():
    assert (
        plain("x,y\n1,5,0\n2,7,1\n3,2,1") == plain("1,5,0\n2,7,1\n3,2,1") == [(1, 5, 0), (2, 7, 1), (3, 2, 1)]
    )


def test_the_note_says_what_was_decided():
    table = "mass,height,species\nkg,m,\n1,2,setosa\n3,4,Versicolor\n"
    assert read_table(table).note == (
        "Read 2 points, with 'mass' and 'height' as inputs and 'species' as the label, leaving out line 2. "
        "'Versicolor' became label 1 and 'setosa' became label 0."
    )
    assert read_table(table).input_names == ("mass", "height")
    assert read_table(table).label_words == ("setosa", "Versicolor")
    kinds = "x,y,kind\n1,2,a\n3,4,b\n5,6,c"
    assert "every label is 0" in read_table(kinds, label="none").note
    assert read_table(kinds, positive="B").label_words == ("not b", "b")


def test_a_column_called_x_beside_a_label_is_one_input():
    assert plain("x,label\n1,0\n2,1\n5,1") == [(1, 0, 0), (2, 0, 1), (5, 0, 1)]


@pytest.mark.parametrize(
    ("last", "points"),
    [("sum,9,13", 3), ("Mean,3,4.33", 3), ("Total,9,13\nMean,3,4.3\nSD,2,2.5", 3), ("sum,7,1", 4)],
)
def test_a_row_called_sum_or_mean_is_left_out_only_if_it_adds_up(last, points):
    assert len(plain(f"name,x,y\na,1,2\nb,3,4\nc,5,7\n{last}")) == points


def test_a_label_called_average_is_not_a_row_of_totals():
    assert plain("kind,x,y\ngood,1,2\ngood,3,4\naverage,5,7") == [(1, 2, 1), (3, 4, 1), (5, 7, 0)]


@pytest.mark.parametrize(
    ("text", "choices", "points"),
    [
        ("1,250\t2\n3\t4", {"decimal": "comma"}, [(1.25, 2, 0), (3, 4, 0)]),
        ("1,250\t2\n3\t4", {"decimal": "point"}, [(1250, 2, 0), (3, 4, 0)]),
        ("2;18.000\n3;4", {"decimal": "comma"}, [(2, 18000, 0), (3, 4, 0)]),
        ("0,1\n2.5,3", {"header": "none"}, [(0, 1, 0), (2.5, 3, 0)]),
        ("0,1\n2.5,3", {"header": 1, "columns": ("1", "0")}, [(3, 2.5, 0)]),
        ("name,x,y\n#a,1,2\nb,3,4", {"hash_rows": "points"}, [(1, 2, 0), (3, 4, 0)]),
        ("name,x,y\n#a,1,2\nb,3,4", {"hash_rows": "comments"}, [(3, 4, 0)]),
        ("x,y\n1,2\n3,4\n5,6", {"start": 3, "columns": ("Y", "x")}, [(4, 3, 0), (6, 5, 0)]),
        ("x,y,z\n1,2,0\n3,4,1", {"label": "z"}, [(1, 2, 0), (3, 4, 1)]),
    ],
)
def test_a_choice_is_followed(text, choices, points):
    assert plain(text, **choices) == points


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("x,y\n", "no row of the table has a number"),
        ("#DIV/0!,1\n2,3\n4,5", "line 1: '#DIV/0!' is not a number"),
        ("x,y\n1,2\n#N/A,#N/A\n", "line 3: '#N/A' is not a number"),
        ("x,y\n1,2\n3,\n", "line 3 has no value for 'y'"),
        ("1,2\nNaN,3", "line 2: 'NaN' is not a finite"),
        ("1,2\n1e999999999,3", "line 2: .* too large"),
        ("1,250\t2\n3\t4", "the comma in '1,250' could mark decimals or thousands"),
        ("2;18.000\n3;4", "the point in '18.000' could mark decimals or thousands"),
        ("1,2,a\n3,4,b\n5,6,c", "column 3 has the values 'a', 'b' and 'c'.*--positive c"),
        ("u,v,kind\n1,2,a\n3,4,b\n5,6,\n7,8,a", "line 4 has no label"),
        (f"{'0.5,' * 10}2.5\n{'1.5,' * 10}3.5\n{'2.5,' * 10}0.5", "the table has 11 inputs.*--columns 1,2"),
        ("x,y,w\n1,2,0.5\n3,4,0.7\n5,6,0.1", "'w' could be an input or the label"),
        ("u,v,depth\n1,2,5\n2,1,10\n3,7,5\n4,4,10", "'depth' could be an input or the label"),
        ("1.O,2.O\n1,2\n3,4", "line 1: '1.O' is not a number"),
        ("1,2,3\n4,5,6", "column 3 could be an input or the label"),
        ("x,y\nNA,NA\n1,2\n3,4", "line 2: 'NA' is not a number"),
        ("1/2,1/3\n1,2\n3,4", "line 1: '1/2' is not a number"),
        ("x,y\none,two\n1,2\n3,4", "line 2: 'one' is not a number"),
        ("u,v\none,two\n1,2\n3,4", "line 1 or line 2 could be the header"),
        ("kind,u,v\na,,\nb,1,2\na,3,4", "line 2 has no value for 'u'"),
        ("2,3,ash,elm\n1,2,3,0\n3,4,5,1\n6,7,8,1", "line 1 could be a title or a point.*--start 2"),
        ("land,2019,2020\na,1.5,2\nb,3,4", "line 1 could be a header or a point"),
        ("1 1:2 999999999:1", "up to 1,000 columns"),
        ("1,2\n3,4\n5,6,7,8", "line 3 has more columns"),
        ('x,y,note\n1,2,a\n3,4,"b\n5,6,c\n7,8,d', "line 3: a quotation mark is not closed"),
        ("1,2\n" * 10_001, "the limit is 10,000 points"),
        ("PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0" * 9, "save the table as CSV"),
    ],
    ids=lambda value: value[:30].encode("unicode_escape").decode(),
)
def test_a_faulty_or_ambiguous_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(text.encode())


def measured(header, *kinds):
    """Thirty rows. A column repeats the words given for it, or else has measurements."""
    cells = [
        (words.split() * 30)[:30] or [f"{row}.{at}5" for row in range(30)] for at, words in enumerate(kinds)
    ]
    return "\n".join([header, *map(",".join, zip(*cells, strict=True))])


@pytest.mark.parametrize(
    ("table", "rivals"),
    [
        (measured("u,v,Class,Survived", "", "", "1st 2nd", "No Yes Yes"), "'Class' and 'Survived'"),
        (measured("u,v,group,survived", "", "", "0 1", "0 1 1"), "'group' and 'survived'"),
        (measured("u,v,sex,outcome", "", "", "0 1", "1 2 3"), "'sex' and 'outcome'"),
        (measured("u,v,sex,grade", "", "", "0 1", "1 2 3 4 5 6 7"), "'sex' and 'grade'"),
        (measured("stage,u,v,sex", "1 2 3", "", "", "f m"), "'stage' and 'sex'"),
        (measured("died,u,sex", "0 1 1", "", "0 1"), "'died' and 'sex'"),
        (measured("u,v,t,won", "", "", "0 1", "0 1 1"), "'t' and 'won'"),
        (measured("x,y,label,target", "", "", "0 1", "0 1 1"), "'label' and 'target'"),
    ],
    ids=lambda value: value.split("\n")[0],
)
def test_where_another_column_could_be_the_label_the_user_is_asked(table, rivals):
    assert f"any of {rivals} could be the label" in remedy(propose(table))


@pytest.mark.parametrize("header", ["x,y,z,label", "a,b,c,label", "a,b,c,class", "x1,x2,x3,y", "a,b,c,y"])
def test_a_truth_table_opens_at_once(header):
    sample = read_table(measured(header, "0 1", "0 0 1", "1 0 0 1", "0 1 1"))
    assert sample.input_names == tuple(header.split(",")[:3]) and sample.labels == [0, 1, 1] * 10


@pytest.mark.parametrize(
    ("cell", "delimiter", "value"),
    [
        ("68.8%", ",", "0.688"),
        ("-12,5 %", ";", "-0.125"),
        ("0.1000000000000000000000000000001%", ",", "0.001000000000000000000000000000001"),
        ('"$3,442.20"', ",", "3442.2"),
        ("-£7.50", "\t", "-7.5"),
        ("$ -7.50", ",", "-7.5"),
        ("3.442,20\u00a0€", ";", "3442.2"),
    ],
)
def test_percentages_and_money_are_numbers(cell, delimiter, value):
    sample = read_table(f"a|b|c|label\n1|2|{cell}|0\n3|4|{cell}|1".replace("|", delimiter))
    assert sample.places[0] == (1, 2, Decimal(value))
    assert ("5% is 0.05" in sample.note) == ("%" in cell)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("5 kg", "6 kg"), "'c' cannot be an input, as '5 kg' is not a number"),
        (("CHF 5", "CHF 6"), "'c' cannot be an input"),
        (("$5", "€6"), "'c' mixes"),
        (("5%", "6"), "'c' mixes"),
    ],
)
def test_a_column_with_other_or_mixed_units_is_asked_about(cells, cause):
    with pytest.raises(Refusal, match=cause):
        read_table("a,b,c,label\n1,2,{},0\n3,4,{},1".format(*cells))


def test_a_refusal_does_not_advise_the_options_that_were_given():
    with pytest.raises(Refusal, match=r"'5 kg' is not a number; write each input as a plain number[^-]*$"):
        read_table("a,b,c\n1,2,5 kg\n3,4,6 kg", columns=("a", "c"), label="none")


def test_the_note_names_the_columns_that_are_not_used():
    sample = read_table("PassengerId,who,Age,paid,Survived\n1,A,22,7.2,0\n3,B,38,71,1\n4,C,26,8,1")
    assert sample.input_names == ("Age", "paid") and sample.note.endswith(
        "Not used: 'PassengerId' and 'who'."
    )


@pytest.mark.parametrize("words", [("not admitted", "admitted"), ("unsafe", "safe"), ("non-fatal", "fatal")])
def test_a_denial_is_label_0(words):
    assert read_table("a,b,res\n1,2,{}\n3,4,{}".format(*words)).label_words == words


@pytest.mark.parametrize(
    ("table", "separate"),
    [
        ("bill,flipper\n32,172\n60,231", True),
        ("year,height\n1990,150\n2020,180", True),
        ("before,after\n1,2\n9,10", False),
        ("x,y\n32,172\n60,231", False),
        ("x,y\n1,40\n5,90", True),
    ],
)
def test_measurements_with_unlike_ranges_get_a_scale_each(table, separate):
    assert Opened.from_table(propose(table)).scene.view.stretch == separate


numbers = st.one_of(
    st.integers(-99, 99).map(Decimal), st.decimals(-999, 999, places=2), st.decimals(-9, 9, places=1)
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(numbers, numbers, st.integers(0, 1)), min_size=1, max_size=8),
    st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " .", " ,", ",,"]),
    st.sampled_from([None, ("0", "1"), ("-1", "1"), ("no", "yes")]),
    st.sampled_from([[], [["x", "y", "label"]], [["Week 3"], [], ["length", "width", "kind"]]]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(points, marks, words, head, line_end):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=marks[0], lineterminator=line_end)
    writer.writerows(row[: 3 if words else 2] for row in head)
    for *place, label in points:
        writer.writerow(
            [str(value).replace(".", marks[1]) for value in place] + ([words[label]] if words else [])
        )
    assert plain(text.getvalue()) == [(float(x), float(y), label if words else 0) for x, y, label in points]


pieces = st.sampled_from(
    [*"0123,,;;\t \n\n\r\"'.-e#|()[]\0x", "y", "label", "1,2", "x,y", "nan", "total", "é"]
)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.one_of(st.lists(pieces, max_size=40).map("".join), st.binary(max_size=40)))
def test_any_input_gives_points_or_a_refusal_whose_options_work(data):
    try:
        proposal = propose(data)
    except Refusal as error:
        assert any(word in str(error) for word in ("line", "table", "column"))
        return
    if proposal.sample:
        again = propose(data, settled(proposal))
        assert again.certain and again.sample.points == proposal.sample.points


cells = st.sampled_from(["1.5", "2", "-3", "0", "1", "7", "", "NA", "1/2", "?"])


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(cells, cells, st.sampled_from(["a", "b", "c", ""])), max_size=6), st.integers(0, 6))
def test_a_row_is_never_lost_without_a_choice(rows, at):
    rows = [row for row in rows if any(row)]
    rows[at:at] = [("4", "5.5", "a")] * 6
    proposal = propose("\n".join(map(",".join, [("x", "y", "label"), *rows])))
    assert len(proposal.sample.places) + len(proposal.sample.incomplete) == len(rows)
    assert not (proposal.certain and proposal.sample.incomplete)
    assert propose(proposal.data, settled(proposal)).certain
