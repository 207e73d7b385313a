"""Where feedback already given would apply again, what to grade next, and where grading disagrees."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from eduanalytics.answers.grading.comments import NO_COMMENT, Grading
from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.matching.statements import are_opposed, overlap
from eduanalytics.answers.segmenting.pieces import cut_at

# Of a comment's uses, this many of the latest say what it is for.
_EXAMPLES = 50


@dataclass(frozen=True)
class Suggestion:
    """The comment, by id, that `source` was given, proposed for an excerpt that says the same."""

    excerpt: Excerpt
    comment: str
    source: Excerpt


@dataclass(frozen=True, eq=False)
class Worklist:
    """A question's segments, graded and not. `cuts` holds the segment starts set by hand, by student.

    Text that has feedback is always one segment, however the rest of its answer is divided.
    """

    segmented: SegmentedClass
    grading: Grading
    cuts: Mapping[str, Collection[int]]

    def excerpts(self, student: str) -> list[Excerpt]:
        """A student's segments, in order."""
        automatic, feedback = self.segmented.excerpts[student], self.grading.current.get(student, [])
        if not feedback and student not in self.cuts:
            return automatic
        starts = self.cuts.get(student, [excerpt.start for excerpt in automatic])
        cuts = [cut for cut in starts if not any(given.start < cut < given.end for given in feedback)]
        cuts += [edge for given in feedback for edge in (given.start, given.end)]
        return self.segmented.excerpts_at(student, cut_at(self.segmented.answers[student], cuts))

    @cached_property
    def given(self) -> dict[Excerpt, str]:
        """The comment's id for each graded segment."""
        return {
            Excerpt(given.student, given.start, given.end, given.quote): given.comment
            for own in self.grading.current.values()
            for given in own
        }

    def alike(self, excerpt: Excerpt) -> list[Excerpt]:
        """Other students' ungraded segments that say the same."""
        members = self._ungraded.get(self.segmented.group_of(excerpt), [])
        return [other for other in members if other.student != excerpt.student]

    def suggestion(self, excerpt: Excerpt) -> Suggestion | None:
        """The comment most often given to segments that say the same, if any was.

        A student who makes one point twice is offered it once.
        """
        group = self.segmented.group_of(excerpt)
        if excerpt in self.given or group not in self._precedents:
            return None
        own = [other for other in self.excerpts(excerpt.student) if self.segmented.group_of(other) == group]
        source, statement = self._precedents[group], self.segmented.statement
        # Text that was cut by hand joins a group without being compared with other such text.
        if (
            own[:1] != [excerpt]
            or any(other in self.given for other in own)
            or are_opposed(statement(excerpt.text), statement(source.text))
        ):
            return None
        return Suggestion(excerpt, self.given[source], source)

    @cached_property
    def suggestions(self) -> list[list[Suggestion]]:
        """Every suggestion, in batches that share a source, the largest batch first."""
        batches = (
            list(filter(None, map(self.suggestion, self._ungraded.get(group, ()))))
            for group in self._precedents
        )
        return sorted(filter(None, batches), key=len, reverse=True)

    def next_excerpt(self, reading: str | None = None, skipped: Collection[Excerpt] = ()) -> Excerpt | None:
        """The ungraded segment that would settle the most others, without those that have a suggestion.

        Of equal ones, that of the student being read comes first, so that an answer is read only once.
        Skipped segments come last.
        """
        suggested = {suggestion.excerpt for batch in self.suggestions for suggestion in batch}
        passed_over = {self.segmented.group_of(excerpt) for excerpt in skipped}
        best, best_rank = None, (False, 0, False)
        for group, members in self._ungraded.items():
            if group in self._precedents and not (
                members := [one for one in members if one not in suggested]
            ):
                continue
            rank = (group not in passed_over, len(members), members[0].student == reading)
            if rank > best_rank:
                best, best_rank = members, rank
        return self._most_typical(best) if best else None

    def likeliest_comments(self, excerpt: Excerpt) -> list[str]:
        """Every comment's id, by how closely the excerpt resembles text that has it, and then by use."""
        statement = self.segmented.statement

        def rank(comment_id: str) -> tuple[float, int]:
            uses = self.uses.get(comment_id, [])
            examples = {use.text for use in uses[-_EXAMPLES:]} or {self.grading.comment(comment_id).text}
            return max(overlap(statement(excerpt.text), statement(text)) for text in examples), len(uses)

        return sorted(self.grading.comments, key=rank, reverse=True)

    @cached_property
    def uses(self) -> dict[str, list[Excerpt]]:
        """The segments that have each comment, by its id."""
        uses = defaultdict(list)
        for excerpt, comment_id in self.given.items():
            uses[comment_id].append(excerpt)
        return dict(uses)

    @cached_property
    def progress(self) -> tuple[int, int]:
        """How many segments are graded, and how many there are."""
        return len(self.given), len(self.given) + sum(map(len, self._ungraded.values()))

    @cached_property
    def uneven_segments(self) -> list[list[Excerpt]]:
        """Groups of segments that say the same but got different points. A repeat within an answer may."""
        uneven = []
        for members in self._graded.values():
            best = {excerpt.student: excerpt for excerpt in sorted(members, key=self.points_of)}
            if len(set(map(self.points_of, best.values()))) > 1:
                uneven.append(list(best.values()))
        return uneven

    @cached_property
    def uneven_answers(self) -> list[list[str]]:
        """Groups of students whose finished answers say the same but got different totals."""
        finished = self.grading.finished
        groups = self.segmented.like_answers if len(finished) > 1 else []
        graded = ([student for student in members if student in finished] for members in groups)
        return [members for members in graded if len(set(map(self.grading.points_so_far, members))) > 1]

    def points_of(self, excerpt: Excerpt) -> float:
        return self.grading.comment(self.given.get(excerpt, NO_COMMENT)).points

    @cached_property
    def _graded(self) -> dict[Hashable, list[Excerpt]]:
        return self._by_group(self.given)

    @cached_property
    def _ungraded(self) -> dict[Hashable, list[Excerpt]]:
        unfinished = (student for student in self.segmented.answers if student not in self.grading.finished)
        return self._by_group(
            excerpt
            for student in unfinished
            for excerpt in self.excerpts(student)
            if excerpt not in self.given
        )

    @cached_property
    def _precedents(self) -> dict[Hashable, Excerpt]:
        """For each group that has feedback and more to grade, a segment with its commonest comment."""
        precedents = {}
        for group, members in self._graded.items():
            if group in self._ungraded:
                counts = Counter(self.given[excerpt] for excerpt in members)
                precedents[group] = max(members, key=lambda excerpt: counts[self.given[excerpt]])
        return precedents

    def _by_group(self, excerpts: Iterable[Excerpt]) -> dict[Hashable, list[Excerpt]]:
        groups = defaultdict(list)
        for excerpt in excerpts:
            groups[self.segmented.group_of(excerpt)].append(excerpt)
        return dict(groups)

    def _most_typical(self, members: list[Excerpt]) -> Excerpt:
        counts = Counter(excerpt.text for excerpt in members)
        return max(members, key=lambda excerpt: counts[excerpt.text])
