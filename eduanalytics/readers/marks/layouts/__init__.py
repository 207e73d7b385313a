"""One small module for each system's export, each with `read(table) -> Report | None`, and the plain table."""

from eduanalytics.readers.marks.layouts.responses import Responses, read_responses

__all__ = ["Responses", "read_responses"]
