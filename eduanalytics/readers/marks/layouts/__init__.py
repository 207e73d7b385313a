"""One small module for each system's export. Each has `read(table) -> Report | None`."""

from eduanalytics.readers.marks.layouts.recognise import find_report
from eduanalytics.readers.marks.layouts.responses import Responses, read_responses

__all__ = ["Responses", "find_report", "read_responses"]
