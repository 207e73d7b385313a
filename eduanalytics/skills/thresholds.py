"""The settings that turn marks into ratings."""

from dataclasses import dataclass, field

from eduanalytics.errors import InputError

LATEST_SHARE = 0.65
# Each rule's name on screen, and what it does.
RULES = {
    "every": ("Every question counts", "Every question counts."),
    "recent": (
        "Recent counts more",
        "A skill's latest exam counts 65%, and the mean of its earlier ones 35%.",
    ),
    "latest": ("Latest exam", "Only the latest exam with a mark in the skill counts."),
    "best": ("Best exam", "Only the exam with the best result in the skill counts."),
    "estimate": (
        "Estimate",
        "Levels are estimates: each starts from the overall result, and moves as far as the skill's questions justify.",
    ),
}
# Those under which the exams' weights reach the ratings.
WEIGHTED_RULES = ("every", "recent")


@dataclass(frozen=True)
class Thresholds:
    """Percentages that decide a rating. The defaults are the paper's.

    Attributes:
        good: A student is good at this share of a skill set's questions, or more.
        weak: A student is weak at this share, or less.
        pass_mark: An answer is acceptable when it earns this share of the question's maximum.
        question_pass_marks: Other pass marks for single questions, by their label in the marks.
        by_points: Use the share of points earned instead of the share of acceptable answers.
        rule: One of `RULES`: how several exams make one share. "estimate" also applies to one exam.
    """

    good: float = 75
    weak: float = 30
    pass_mark: float = 50
    question_pass_marks: dict[str, float] = field(default_factory=dict, hash=False)
    by_points: bool = False
    rule: str = "every"

    def __post_init__(self) -> None:
        percentages = (self.good, self.weak, self.pass_mark, *self.question_pass_marks.values())
        if not all(0 <= percentage <= 100 for percentage in percentages):
            raise InputError("Thresholds are percentages.", "Give each as a number from 0 to 100.")
        if self.rule not in RULES:
            raise InputError(f"There is no rule called {self.rule}.", f"Choose from {', '.join(RULES)}.")
        if self.good <= self.weak:
            raise InputError(
                f"Good ({self.good:g}%) must be above weak ({self.weak:g}%).", "Raise good or lower weak."
            )

    def pass_mark_of(self, question: str) -> float:
        return self.question_pass_marks.get(question, self.pass_mark)

    def counts_like(self, other: "Thresholds") -> bool:
        """Whether both give every student the same shares, so that only the rating of them differs."""
        return (self.by_points, self.rule) == (other.by_points, other.rule) and (
            self.by_points
            or (self.pass_mark == other.pass_mark and self.question_pass_marks == other.question_pass_marks)
        )

    def describe(self) -> str:
        """These settings in a sentence.

        >>> Thresholds().describe()
        'Good is 75% or more of the questions passed and weak is 30% or less; the pass mark is 50%.'
        """
        counted = "points" if self.by_points else "questions passed"
        estimated = "an estimated " if self.rule == "estimate" else ""
        rule = (
            f"Good is {estimated}{self.good:g}% or more of the {counted} and weak is {self.weak:g}% or less"
        )
        how = "" if self.rule == "every" else f"{RULES[self.rule][1]} "
        if self.by_points:
            return f"{how}{rule}."
        exceptions = "".join(f", {mark:g}% on {label}" for label, mark in self.question_pass_marks.items())
        return f"{how}{rule}; the pass mark is {self.pass_mark:g}%{exceptions}."
