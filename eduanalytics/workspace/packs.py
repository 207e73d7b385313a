"""Each skill's study pack as the instructor reviews it, and the approved ones that reach students."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from eduanalytics.course.records.packs import PACKS, SavedPack
from eduanalytics.course.records.readings import READINGS
from eduanalytics.course.records.skills import list_skills
from eduanalytics.study import StudyPack, make_pack
from eduanalytics.study.packs import WORDS
from eduanalytics.study.passages import Passage, overlap, ranked_passages, shortened
from eduanalytics.study.quiz import questions_on
from eduanalytics.summaries import Document
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace, study, topics

Part = Literal["passages", "problems"]

_SPARE = 5
_GONE = "Something that you chose has since left the readings or the bank, and is left out."


@dataclass(frozen=True)
class Review:
    """A skill's real pack. Draw it through `shown`, and save what `edited` or `approved` gives."""

    skill_id: str
    pack: StudyPack
    saved: SavedPack | None

    @property
    def is_approved(self) -> bool:
        return bool(self.saved and self.saved.is_approved)

    def approved(self, is_approved: bool = True) -> SavedPack:
        problems = tuple(problem.text for problem in self.pack.problems)
        return SavedPack(
            self.pack.passages, problems, is_approved, self.saved.turned_down if self.saved else ()
        )

    def items(self, part: Part) -> tuple[Passage | str, ...]:
        return self.pack.passages if part == "passages" else self.approved().problems

    def edited(self, part: Part, items: Sequence[Passage | str]) -> SavedPack:
        """With these passages, or these problems' texts. Swaps never bring back what this takes out."""
        now = self.approved(self.is_approved)
        out = (
            each.text if isinstance(each, Passage) else each for each in self.items(part) if each not in items
        )
        now = replace(now, turned_down=tuple(dict.fromkeys((*now.turned_down, *out))))
        if part == "passages":
            return replace(now, passages=tuple(each for each in items if isinstance(each, Passage)))
        return replace(now, problems=tuple(each for each in items if isinstance(each, str)))


def review(workspace: Workspace, skill_id: str) -> Review:
    """The saved pack or, if there is none, the one that is drawn for the skill."""
    name, saved = list_skills(workspace.course)[skill_id].name, workspace.course.get(PACKS, key=skill_id)
    if saved:
        return Review(skill_id, _filled(workspace, name, saved), saved)
    return Review(skill_id, workspace.cached(make_pack, study.materials(workspace), (name,), keep=50), None)


def unapproved(workspace: Workspace) -> dict[str, SavedPack]:
    """What approving them all would save. An empty pack is left, to be drawn again when there is more."""
    reviews = (review(workspace, skill_id) for skill_id in list_skills(workspace.course))
    return {
        each.skill_id: each.approved() for each in reviews if not (each.is_approved or each.pack.is_empty)
    }


def approved_packs(workspace: Workspace) -> dict[str, StudyPack]:
    """By the skill's real name, the packs that students get."""
    saved = workspace.course.items(PACKS)
    packs = {
        skill.name: replace(_filled(workspace, skill.name, saved[key]), notes=())
        for key, skill in list_skills(workspace.course).items()
        if key in saved and saved[key].is_approved
    }
    return {name: pack for name, pack in packs.items() if not pack.is_empty}


def spare(workspace: Workspace, seen: Review, part: Part, search: str = "") -> list[Passage | str]:
    """The next best passages or problems: for the skill, without those turned down, or for a search or an id."""
    materials, subject = study.materials(workspace), search or seen.pack.skills[0]
    turned_down = () if search else seen.approved().turned_down
    if part == "problems":
        taken = (*seen.approved().problems, *turned_down)
        name = search.strip().removeprefix("Problem ")
        if materials.problems and name in materials.problems.bank.ids:
            bank = materials.problems.bank
            text = bank.texts[bank.ids.index(name)]
            return [] if text in taken else [text]
        return [question.text for question in questions_on(materials, subject, _SPARE, taken)]
    if not materials.readings:
        return []
    scores, may_be_about = materials.readings.scores(materials.query(subject))
    ranked = ranked_passages(materials.readings, scores.clip(0) * may_be_about, subject)
    fresh = (
        shortened(passage, WORDS)
        for passage in ranked
        if not any(overlap(passage, each) for each in seen.pack.passages)
        and not any(passage.sentences[0].text in text for text in turned_down)
    )
    return [*islice(filter(None, fresh), _SPARE)]


def shown(workspace: Workspace, pack: StudyPack) -> StudyPack:
    """A pack under the mask."""
    titles, hide = workspace.skill_titles(), workspace.mask.text
    return replace(
        pack,
        skills=tuple(titles[skill] for skill in pack.skills),
        passages=tuple(shown_passage(workspace, passage) for passage in pack.passages),
        problems=tuple(
            p._replace(id=hide(p.id), text=hide(p.text), skills=tuple(titles[skill] for skill in p.skills))
            for p in pack.problems
        ),
        answers=tuple(map(hide, pack.answers)),
        notes=tuple(map(hide, pack.notes)),
    )


def shown_passage(workspace: Workspace, passage: Passage) -> Passage:
    mask = workspace.mask
    sentences = (
        replace(s, text=mask.text(s.text), title=mask.title(s.title, "Reading"), heading=mask.text(s.heading))
        for s in passage.sentences
    )
    return Passage(tuple(sentences))


def _filled(workspace: Workspace, name: str, saved: SavedPack) -> StudyPack:
    problems = topics.view(Workspace(workspace.course))
    readings = workspace.course.items(READINGS)
    return workspace.cached(_still_there, name, saved, readings, problems and problems.bank, keep=50)


def _still_there(
    name: str, saved: SavedPack, readings: Mapping[str, Document], bank: Bank | None
) -> StudyPack:
    """A saved pack, less what has left the course. Its problems have the answers that the bank has now."""
    by_title = {reading.title: reading for reading in readings.values()}

    def is_read(passage: Passage) -> bool:
        reading = by_title.get(passage.sentences[0].title)
        # A sentence may have lost a pointer to a figure before its last mark.
        return (
            any(all(s.text[:-1] in p.text for s in passage.sentences) for p in reading.paragraphs)
            if reading
            else False
        )

    pack = StudyPack((name,), tuple(filter(is_read, saved.passages)))
    if bank:
        rows = [bank.texts.index(text) for text in saved.problems if text in bank.texts]
        pack = replace(pack, problems=tuple(bank[row] for row in rows), answers=tuple(map(bank.answer, rows)))
    is_whole = (len(pack.passages), len(pack.problems)) == (len(saved.passages), len(saved.problems))
    return pack if is_whole else replace(pack, notes=(_GONE,))
