"""Bytes become text: surely where that can be known, and with a doubt where it cannot."""

import pytest

from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode

LEGACY = [
    ("Łukasz Woźniak", "cp1250"),
    ("Jiří Řeka", "cp1250"),
    ("Gülşen Yıldız", "cp1254"),
    ("Jānis Bērziņš", "cp1257"),
    ("Иван Петров", "cp1251"),
    ("Νίκος Παππάς", "cp1253"),
    ("דוד כהן", "cp1255"),
    ("محمد علي", "cp1256"),
    ("สมชาย ใจดี", "cp874"),
    ("王小明", "gb18030"),
    ("陳大文", "cp950"),
    ("山田太郎", "cp932"),
    ("김민준", "cp949"),
    ("Jörg Bär", "mac-roman"),
    ("Jörg Bär", "cp850"),
    ("María Ruiz", "mac-roman"),
]


def table(name):
    return f"Name,Q1\nAnn Roe,2\n{name},1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["Łukasz", "Bo +AGE- ~{<:~}"])
def test_unicode_is_certain_whatever_the_reply(name, encoding):
    found = decode(table(name).encode(encoding), {"encoding": "cp1251"})
    assert (found.text, found.doubts) == (table(name), ())


@pytest.mark.parametrize("name", ["José Poe", "Jörg Müller-Bär", "It’s “hot” – very"])
def test_alphabets_that_agree_raise_no_doubt(name):
    found = decode(table(name).encode("cp1252"))
    assert (found.text, found.doubts) == (table(name), ())


@pytest.mark.parametrize(("name", "encoding"), LEGACY)
def test_a_guess_is_a_doubt_and_one_of_its_options_is_right(name, encoding):
    content = table(name).encode(encoding)
    [doubt] = decode(content).doubts
    settled = {option: decode(content, {doubt.key: option}) for option in doubt.options}
    assert decode(content).text == settled[doubt.assumed].text
    assert not any(found.doubts for found in settled.values())
    [right] = [option for option, found in settled.items() if found.text == table(name)]
    assert doubt.options[right].split()[0] in name


@pytest.mark.parametrize("encoding", ["windows-1250", "iso-8859-2"])
def test_a_page_keeps_the_charset_that_it_declares(encoding):
    page = f'<html><head><meta charset="{encoding}"></head><p>Płyta się śni</p></html>'
    found = decode(page.encode(encoding))
    assert (found.text, found.doubts) == (page, ())


def test_one_name_at_the_end_of_a_long_file_is_noticed():
    assert decode(("1,2,3\n" * 100_000 + "Łukasz\x1a").encode("cp1250")).doubts


def test_an_unknown_encoding_is_refused():
    with pytest.raises(InputError, match="no encoding called runes"):
        decode("Łukasz".encode("cp1250"), {"encoding": "runes"})
