"""A file that cannot be read is called what it is: another kind, locked or damaged."""

import gzip
import io
import zipfile

import docx
import pytest
import xlwt

from eduanalytics import InputError
from eduanalytics.readers.files import File, members
from eduanalytics.readers.kinds import Kind, kind_of
from eduanalytics.readers.tables.book import Book
from tests.readers.sheets import as_ods, as_xlsx

ROWS = [["Name", "Q1"], ["Ann", "1"]]


def zipped(files, flags=0):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
            archive.getinfo(name).flag_bits |= flags
    return content.getvalue()


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def compound(stream):
    """An xls workbook, with another name for its one stream."""

    def entry(name):
        return name.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(name) + 2])

    book = xlwt.Workbook()
    book.add_sheet("Marks").write(0, 0, "Name")
    return saved(book).replace(entry("Workbook"), entry(stream))


REFUSALS = {
    "pdf": (b"%PDF-1.7\n1 0 obj", "This is a PDF. Marks are read from CSV files and spreadsheets"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "This is a picture"),
    "docx": (saved(docx.Document()), "This is a Word document"),
    "doc": (compound("WordDocument"), "This is a Word document of the old kind"),
    "odt": (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "This is an OpenDocument text"),
    "numbers": (zipped({"Index/Document.iwa": ""}), "This is a Numbers"),
    "zip": (zipped({"a.csv": "a", "b.pdf": "b"}), "This is a zip archive"),
    "zipped pdf": (zipped({"a.pdf": "%PDF-1.4"}), "This is a PDF"),
    "gzip": (gzip.compress(b"Name,Q1"), "This is a compressed file"),
    "html": (b"<html><table><tr><td>Name", "This is a web page"),
    "locked xlsx": (compound("EncryptedPackage"), "The file is locked"),
    "locked ods": (zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "The file is locked"),
    "locked zip": (zipped({"a.csv": "a"}, flags=1), "The file is locked"),
    "cut xlsx": (as_xlsx(Marks=ROWS).content[:900], "The file is damaged"),
    "cut xls": (b"\xd0\xcf\x11\xe0 cut short", "The file is damaged"),
    "noise": (bytes(range(256)), "The file is damaged"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_says_what_the_file_is(case):
    content, sentence = REFUSALS[case]
    with pytest.raises(InputError, match=f"^marks.xlsx: {sentence}"):
        Book(File("marks.xlsx", content), holding="Marks").grids()


def test_content_decides_and_not_the_name():
    for content in (as_xlsx(Marks=ROWS).content, as_ods(ROWS).content, compound("Workbook")):
        assert kind_of(File("marks.csv", content)) is Kind.WORKBOOK
    for encoding in ("utf-8", "utf-16", "utf-16-le", "cp1251"):
        assert kind_of(File("marks.xls", "BMI,Name,Q1\n20,Иван,1".encode(encoding))) is Kind.TEXT
    assert kind_of(File("marks.sav", bytes(range(256)))) is Kind.UNKNOWN


def test_an_archive_gives_only_the_files_that_someone_put_in_it():
    names = ["Ann/", "Ann/a.txt", "__MACOSX/Ann/._a.txt", ".DS_Store", "Ann/~$a.docx", "./b.txt"]
    found = members(File("all.zip", zipped(dict.fromkeys(names, ""))))
    assert [file.name for file in found] == ["Ann/a.txt", "./b.txt"]


def test_a_name_that_macos_zipped_keeps_its_accents():
    content = zipped({"Zoe__.txt": ""}).replace(b"Zoe__", "Zoe\u0308".encode())
    assert [file.name for file in members(File("all.zip", content))] == ["Zoë.txt"]
