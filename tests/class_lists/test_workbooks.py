"""Registers as .xlsx and .ods. They give the same pupils as the CSV of the same cells."""

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import config, opendocument, table, text

from pigtable.class_lists import ClassListError, Problem, read_class_list
from tests.class_lists.test_reading import FAMILY, GIVEN, LAYOUTS


def xlsx(sheets, active=0):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file)
    return file.getvalue()


def ods(sheets, active=0):
    """With the margin that LibreOffice writes: each row runs to 16,000 cells, and each sheet to a million."""
    book, file = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for cells, times in [*((row, 1) for row in rows), ([], 1_000_000)]:
            sheet.addElement(row := table.TableRow(numberrowsrepeated=times))
            for value in cells:
                row.addElement(cell := table.TableCell())
                cell.addElement(text.P(text=str(value)))
            row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    book.settings.addElement(view := config.ConfigItemSet(name="ooo:view-settings"))
    view.addElement(config.ConfigItem(name="ActiveTable", type="string", text=list(sheets)[active]))
    book.save(file)
    return file.getvalue()


def repacked(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, change(part) if name.endswith(("sheet1.xml", "content.xml")) else part)
    return file.getvalue()


either = pytest.mark.parametrize("workbook", [xlsx, ods])


@either
def test_a_register_with_a_title_numbers_and_dates(workbook):
    rows = [["Class 5B"], [], ["", "Surname", "Forename", "Born"]]
    rows += [[1, "Dvořák", "Jiří", datetime(2015, 2, 1)], [2, "李", "明", datetime(2015, 3, 1)], [3]]
    found = read_class_list(workbook({"5B": rows}))
    assert (found.pupils, found.left_out, found.doubts) == (("Jiří Dvořák", "李明"), ("Class 5B", "3"), ())


@either
def test_of_several_sheets_the_one_that_was_showing_is_read_and_named(workbook):
    found = read_class_list(workbook({"5A": [["Ada"], ["Ben"]], "5B": [["Cy"], ["Di"]]}, active=1))
    assert found.pupils == ("Cy", "Di") and "“5B”" in found.doubts[0]
    assert read_class_list(workbook({"Sheet1": [], "5B": [["Cy"], ["Di"]]})) == found
    with pytest.raises(ClassListError, match="This is the sheet “Notes”"):
        read_class_list(workbook({"Notes": [["Exported today"]], "5B": [["Cy"], ["Di"]]}))


@either
@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda data: data[:-300], Problem.NOT_TEXT),
        (lambda data: repacked(data, lambda part: part[:-120]), Problem.NOT_TEXT),
        (lambda data: repacked(data, lambda part: part + b" " * 4_000_000), Problem.TOO_LARGE),
    ],
    ids=["cut short", "half a sheet", "huge when unpacked"],
)
def test_a_bad_workbook_is_refused_whole_and_prints_nothing(workbook, spoil, problem, capsys):
    with pytest.raises(ClassListError) as caught:
        read_class_list(spoil(workbook({"5B": [["Ada"], ["Ben"], ["Cy"]]})))
    assert (caught.value.problem, capsys.readouterr().out) == (problem, "")


def test_a_billion_spaces_in_a_cell_are_one():
    spaced = repacked(
        ods({"5B": [["Ada_Li"]]}), lambda part: part.replace(b"a_L", b'a<text:s text:c="1000000000"/>L')
    )
    assert read_class_list(spaced).pupils == ("Ada Li",)


def test_a_word_processors_document_is_no_register():
    opendocument.OpenDocumentText().save(file := io.BytesIO())
    with pytest.raises(ClassListError, match=r"Save it as \.xlsx"):
        read_class_list(file.getvalue())


@either
@settings(max_examples=15)
@given(
    pupils=st.lists(st.tuples(GIVEN, FAMILY), min_size=2, max_size=8, unique=True),
    layout=st.sampled_from(LAYOUTS),
)
def test_a_workbook_reads_as_its_csv_does(workbook, pupils, layout):
    headings, cells = layout
    rows, file = (
        [["Class 5B"], headings, *(cells(n, *pupil) for n, pupil in enumerate(pupils, 1))],
        io.StringIO(),
    )
    csv.writer(file).writerows(rows)
    assert read_class_list(workbook({"5B": rows})).pupils == read_class_list(file.getvalue()).pupils
