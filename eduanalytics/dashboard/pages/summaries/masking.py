"""Readings in projector mode. They are masked before they are summarised, so no view or file has a name."""

from collections.abc import Mapping
from dataclasses import replace

from eduanalytics.summaries import Document, Paragraph
from eduanalytics.workspace.mask import Mask


def masked_readings(readings: Mapping[str, Document], mask: Mask) -> Mapping[str, Document]:
    """The readings under pseudonyms: the very same object if they name nobody, as is usual."""
    hidden = {
        key: Document(
            mask.text(reading.name),
            mask.text(reading.title),
            tuple(_masked_paragraph(paragraph, mask) for paragraph in reading.paragraphs),
            tuple(map(mask.text, reading.notes)),
        )
        for key, reading in readings.items()
    }
    return readings if hidden == dict(readings) else hidden


def _masked_paragraph(paragraph: Paragraph, mask: Mask) -> Paragraph:
    spans = mask.spans(paragraph.text)

    def moved(offset: int) -> int:
        return offset + sum(
            len(name) - (min(end, offset) - start) for start, end, name in spans if start < offset
        )

    return replace(
        paragraph,
        text=mask.text(paragraph.text) if spans else paragraph.text,
        headings=tuple(map(mask.text, paragraph.headings)),
        bold=tuple((moved(start), moved(end)) for start, end in paragraph.bold),
        page_turns=tuple(map(moved, paragraph.page_turns)),
    )
