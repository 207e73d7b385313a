"""A visitor's courses as they are shown, each told from its namesakes."""

from dataclasses import replace

from eduanalytics.course.storage.shelf import Listing
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import listed
from eduanalytics.workspace import Workspace


def shown_listings() -> list[Listing]:
    """Masked if need be. No two have one name, and `about` says what each holds and what was last done to it."""
    listings = [each if each.problem else _described(each) for each in session.visit().shelf.listings()]
    names = made_unique([each.name for each in listings])
    return [replace(each, name=name) for each, name in zip(listings, names, strict=True)]


def _described(listing: Listing) -> Listing:
    visit = session.visit()
    workspace = Workspace(visit.shelf.open(listing.id), masked=visit.projector)
    exams, step = list(workspace.exam_names().values()), workspace.course.undoable
    facts = (
        f"Marks of {listed(exams, 4)}" if exams else "No marks",
        listing.about,
        f"Last step: {workspace.sentence_of(step)}" if step else "",
    )
    return replace(listing, name=workspace.name, about=" · ".join(filter(None, facts)))
