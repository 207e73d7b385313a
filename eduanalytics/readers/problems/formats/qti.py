"""A QTI file or package, of any version."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote

from eduanalytics.errors import naming
from eduanalytics.readers.problems.formats import qti1, qti2, xml
from eduanalytics.readers.problems.items import Item, Parsed, left_out_descriptions
from eduanalytics.topics.words.corpus import check_size

ROOTS = ("questestinterop", "assessmentItem", "qti-assessment-item")

_LISTINGS = ("assessmentTest", "qti-assessment-test", "manifest")
_REFERENCES = ("assessmentItemRef", "qti-assessment-item-ref", "resource")


def read(texts: Iterable[tuple[str, str]]) -> Parsed | None:
    """The problems in some paths and their texts, in the order of the test or the manifest. None if no file is QTI."""
    found: dict[PurePosixPath, list[Item | None]] = {}
    listed: dict[str, list[str]] = {name: [] for name in _LISTINGS}
    count = 0
    for name, text in texts:
        kind = xml.root_name(text)
        with naming(name):
            if kind in _LISTINGS:
                links = (each.get("href", "") for each in xml.parse(text).iter(*_REFERENCES))
                listed[kind] += [PurePosixPath(unquote(link)).name for link in links]
            elif kind in ROOTS:
                root = xml.parse(text)
                found[PurePosixPath(name)] = own = qti1.items(root) if kind == ROOTS[0] else [qti2.item(root)]
                check_size(count := count + len(own))
    if not found:
        return None
    names = dict.fromkeys(name for names in listed.values() for name in names)
    rank = {name: position for position, name in enumerate(names)}
    # A Canvas course has each quiz twice, and whole only in the folder non_cc_assessments.
    whole = {path.name.partition(".")[0] for path in found if path.parent.name == "non_cc_assessments"}
    paths = sorted(found, key=lambda path: rank.get(path.name, len(rank)))
    items = [item for path in paths if path.parent.name not in whole for item in found[path]]
    return Parsed(list(filter(None, items)), ("Read as: QTI.", *left_out_descriptions(items.count(None))))
