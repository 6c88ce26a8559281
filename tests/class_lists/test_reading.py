import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.class_lists import ClassListError, NameOrder, Problem, read_class_list

CLASS = ("Ada Lovelace", "Zoë O’Neill", "José de la Cruz")


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nZoë O’Neill\nJosé de la Cruz",
        "Lovelace, Ada\nO’Neill, Zoë\nde la Cruz, José\n",
        '"Lovelace, Ada"\n\n"O’Neill,Zoë"\n\n"de la Cruz, José"',
        "Ada Lovelace,\nZoë O’Neill,\nJosé de la Cruz",
        "```\nAda\tLovelace\nZoë O’Neill\nJosé de la Cruz\n```",
        "Ada Lovelace, Zoë O’Neill, José de la Cruz",
        "1. Ada Lovelace\n2. Zoë O’Neill\n3. José de la Cruz",
        "1. Lovelace, Ada\n2. O’Neill, Zoë\n3. de la Cruz, José",
        "• Ada Lovelace\n• Zoë O’Neill\n• José de la Cruz",
        "Mrs Smith's class\n\nAda Lovelace\nZoë O’Neill\nJosé de la Cruz\nTotal: 3",
        "5B\n----\nAda Lovelace\nZoë O’Neill\nJosé de la Cruz",
        "Hedgehogs\nName\nLovelace, Ada\nO’Neill, Zoë\nde la Cruz, José",
        "Surname, First\nLovelace, Ada\nO’Neill, Zoë\nde la Cruz, José",
        "17;Lovelace, Ada;F;1.2.2015\n18;O’Neill, Zoë;F;3.4.2015\n19;de la Cruz, José;M;5.6.2015",
        "Pupils\n#,Student Name,Parent name\n1,Ada Lovelace,Anne\n2,Zoë O’Neill,Pat\n3,José de la Cruz,Luz",
        "sep=;\nName;Vorname\nLovelace;Ada\nO’Neill;Zoë\nde la Cruz;José\n;\nAnzahl:;3",
        "Nom\tPrénom\nLovelace\tAda\nO’Neill\tZoë\nde la Cruz\tJosé",
        "Apellido 1;Apellido 2;Nombre\nLovelace;;Ada\nO’Neill;;Zoë\nde la;Cruz;José",
        "Alumno/a;Grupo\nLovelace, Ada;A\nO’Neill, Zoë;A\nde la Cruz, José;B",
        "Name,Surname\nAda,Lovelace\nZoë,O’Neill\nName,Surname\nJosé,de la Cruz",
        'Name,Surname\n"Lovelace, Ada",Lovelace\nZoë O’Neill,O’Neill\nJosé de la Cruz,de la Cruz',
        "Forename,Preferred Forename,Legal Surname\nAugusta,Ada,Lovelace\nZoë,,O’Neill\nJosé,,de la Cruz",
        'FirstName,last_name,Notes\nAda,Lovelace,"two\nlines"\nZoë,O’Neill,\nJosé,de la Cruz,"5"" tall"',
    ],
)
def test_a_list_as_people_write_it(text):
    assert read_class_list(text).pupils == read_class_list(text.encode("cp1252")).pupils == CLASS


@pytest.mark.parametrize(
    ("text", "pupils"),
    [
        (
            "King, Martin, Jr.\nChild, Julia\nMadonna\nPage, Jimmy",
            "Martin King Jr.|Julia Child|Madonna|Jimmy Page",
        ),
        ("Surname,First name\nChild,Julia\n,Madonna\nKind,Richard", "Julia Child|Madonna|Richard Kind"),
        ("Surname,First name\n李,明\nعلي,محمد", "李明|محمد علي"),
        ("Player 1\nTeam #2\n=1+1\n<b>Cy</b>", "Player 1|Team #2|=1+1|<b>Cy</b>"),
        ('Student,ID,Quiz\n  Points Possible,,10\n"Li, Ada",1,9', "Ada Li"),
        ("Last Name,First Name,Quiz\n,,12-Mar\nClass average,,80\nLi,Ada,90", "Ada Li"),
        ("Name:,Class 5B\nSurname,Forename\nLi,Ada", "Ada Li"),
        ("Tutor,Mrs Smith\nName,House\nAda,Red\nBen,Blue", "Ada|Ben"),
        ('"Name (Last, First)",Age\n"Li, Ada",10\nAverage,10', "Ada Li"),
        ("Ada Li <ada@example.org>, Ben Ng <ben@example.org>, Cy <cy@example.org>", "Ada Li|Ben Ng|Cy"),
        ("Boys\nBen\nGirls\nAda\nChild", "Ben|Ada|Child"),
        ("No,Name\n7,Ada\n8,Ben", "Ada|Ben"),
        ("1\n2\n3", "1|2|3"),
        # Gradebooks
        ("Last Name,First Name,Quiz\nDate,,12-Sep\nPoints,,100\nLi,Ada,90\nDate,Jun,80", "Ada Li|Jun Date"),
        ('Student,ID\n"Li, Ada",1\n"Student, Test",4', "Ada Li"),
        ("Name,Quiz\nMax points,10\nAda,9\nMax,8\nMedian,8", "Ada|Max"),
        # A list's numbers
        ("1. Ada\n2) Ben\n(3) Cy\n4 - Di\n5: Ed\nFlo\n7.\n8.", "Ada|Ben|Cy|Di|Ed|Flo"),
        ("01 Ada\n02 Ben\nCy", "Ada|Ben|Cy"),
        ("Ada\nBen\n50 Cent", "Ada|Ben|50 Cent"),
        ("Name\n1,Ada\n2,Ben\n3,", "Ada|Ben"),
        ("\tName\n1.\tAda\n2.\tBen", "Ada|Ben"),
        ("Student #,Name\n1,Ada\n2,Ben\n3,", "Ada|Ben"),
        # Names that look like headings
        ("Ada Li\nAnna Schüler\nMax Klasse\nAnna S. Class", "Ada Li|Anna Schüler|Max Klasse|Anna S. Class"),
        ("Name;Vorname\nSchüler;Anna\nTeacher;Grace\nKlasse;5b", "Anna Schüler|Grace Teacher"),
        ("Name,Born\nAnna Schüler,2015\nBen School,2016", "Anna Schüler|Ben School"),
        ("1. Anna Schüler\n2. Ben\n3. Cy", "Anna Schüler|Ben|Cy"),
        ("Player,Team\nAda,Reds\nBen,Blues", "Ada|Ben"),
        # A middle name tells two apart
        ("First,Middle Name,Last\nAda,May,Li\nBen,Lee,Ng\nBen,,Ng", "Ada Li|Ben Lee Ng|Ben Ng"),
    ],
)
def test_the_pupils_are_told_from_what_stands_round_them(text, pupils):
    assert "|".join(read_class_list(text).pupils) == pupils


def test_what_was_left_out_is_told():
    found = read_class_list("Oak School,\nName,Born\nAda,2015\nBen,2015\nPrinted 1 May,")
    assert found.left_out == ("Oak School", "Printed 1 May")


@pytest.mark.parametrize(
    ("source", "problem", "words"),
    [
        ("Lovelace,Ada\nSmith,Ben", Problem.NAME_ORDER, "Is line 1 “Lovelace Ada”, “Ada Lovelace”, or two"),
        ("Ada Li, Ben Ng\nCy Wu, Di Ho", Problem.NAME_ORDER, "or two pupils"),
        ("Child,Julia\nSmith,Ben", Problem.NAME_ORDER, "“Child Julia”, “Julia Child”"),
        ("Oak School\nAda\nBen", Problem.TITLE_OR_PUPIL, "line 1, “Oak School”"),
        ("Lovelace, Ada", Problem.NAME_ORDER, "or two pupils"),
        ("Lovelace;Ada;Oak\nSmith;Ben;Elm", Problem.WHICH_COLUMNS, "line 1, “Lovelace;Ada;Oak”"),
        ("Ada, Ben, Cy\nDi, Ed", Problem.UNEVEN, "Line 2"),
        ("Name,Class\nLovelace, Ada,5B", Problem.UNEVEN, "Line 2 has more columns"),
        ("Name\nAda;Li\nBen;Ng", Problem.UNEVEN, "Line 2 has more columns"),
        ("Hedgehogs\n\nAda\nBen", Problem.TITLE_OR_PUPIL, "line 1, “Hedgehogs”"),
        ("Hedgehogs\nLovelace, Ada\nSmith, Ben", Problem.TITLE_OR_PUPIL, "line 1"),
        ("Name,Class\nAda,5B\n,Oak", Problem.BAD_LINE, "Line 3"),
        ('Ada\n"Smith, Ben\nCy', Problem.BAD_LINE, "Line 2 opens a quotation mark"),
        ("Ada\nBen\nada", Problem.SAME_NAME, "lines 1 and 3"),
        ("Name\n", Problem.EMPTY, "no names"),
        (b"", Problem.EMPTY, "no names"),
        ("Ada\nŁukasz".encode("cp1250"), Problem.ENCODING, "Line 2"),
        ("Иван\nОлег".encode("cp1251"), Problem.ENCODING, "CSV UTF-8"),
        ("Zoë\nAda".encode("mac_roman"), Problem.ENCODING, "Line 1"),
        ("李明\n王芳".encode("gb18030"), Problem.ENCODING, "Line 1"),
        (b"PK\3\4\24\0\6\0", Problem.NOT_TEXT, "Save it as .xlsx"),
        ("x" * 600_000, Problem.TOO_LARGE, "too large"),
        ("\n".join(f"Ada {n}" for n in range(201)), Problem.TOO_LARGE, "at most 200"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_could_be_read_two_ways_is_named(source, problem, words):
    with pytest.raises(ClassListError) as caught:
        read_class_list(source)
    assert (caught.value.problem, words in str(caught.value)) == (problem, True), caught.value


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Ada\nTomáš Dvořák", "cp1250"),
        ("Ayşe Doğan", "cp1254"),
        ("José\nAda", "mac_roman"),
        ("Zoë", "cp1252"),
    ],
)
def test_a_guess_at_the_encoding_is_told_with_its_cure(names, encoding):
    found = read_class_list(names.encode(encoding))
    (doubt,) = found.doubts
    assert "CSV UTF-8" in doubt and all(name in doubt for name in found.pupils if not name.isascii())
    assert read_class_list(names.encode()).doubts == ()


def test_an_order_settles_two_bare_columns():
    assert read_class_list("Lovelace;Ada", NameOrder.SURNAME_FIRST).pupils == ("Ada Lovelace",)
    assert read_class_list("Ada, Lovelace\nBen, Li", NameOrder.GIVEN_FIRST).pupils == (
        "Ada Lovelace",
        "Ben Li",
    )


GIVEN = st.sampled_from(
    ["Ada", "Zoë", "José Luis", "Mary-Jane", "Søren", "Chloé", "Mohammed", "Iñaki", "May"]
)
FAMILY = st.sampled_from(
    [
        "Müller",
        "O'Neill",
        "de la Cruz",
        "Page",
        "Child",
        "Ng",
        "Groß",
        "McÉvoy",
        "Last",
        "Schüler",
        "Date",
        "Class",
    ]
)
LAYOUTS = [
    (["Surname", "Forename"], lambda n, given, family: [family, given]),
    (["ID", "First name", "Last name", "Born"], lambda n, given, family: [n, given, family, "01/02/2015"]),
    (["Student", "Class"], lambda n, given, family: [f"{family}, {given}", "Year 5"]),
    (["NAME"], lambda n, given, family: [f"{given} {family}"]),
    ([], lambda n, given, family: [f"{family}, {given}"]),
    ([], lambda n, given, family: [n, f"{given} {family}"]),
]


@settings(max_examples=300)
@given(
    pupils=st.lists(st.tuples(GIVEN, FAMILY), min_size=2, max_size=12, unique=True),
    layout=st.sampled_from(LAYOUTS),
    title=st.sampled_from([[], [["Class 5B"]], [["Oak School; register"], ["Printed 01/09/2026"], []]]),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_export_gives_its_pupils(pupils, layout, title, separator, quoting, line_end, encoding):
    headings, cells = layout
    file = io.StringIO()
    rows = [*title, headings, *(cells(n, *pupil) for n, pupil in enumerate(pupils, 1))]
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=line_end).writerows(rows)
    assert read_class_list(file.getvalue().encode(encoding)).pupils == tuple(map(" ".join, pupils))


PIECES = st.sampled_from([*',;\t"\n\n :#\0', "Name", "Surname", "Ada", "Ben", "1", "Jr", "Class", "\udcff"])


@settings(max_examples=300)
@given(
    st.binary(max_size=40) | st.lists(PIECES, max_size=14).map("".join), st.sampled_from([None, *NameOrder])
)
def test_anything_else_is_read_or_refused_in_words(source, order):
    try:
        assert all(read_class_list(source, order).pupils)
    except ClassListError as error:
        assert 20 < len(str(error)) < 300
