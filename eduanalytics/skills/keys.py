"""Which options of a multiple-choice question are right, and marking it again under another key."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import listed, shortened

# Some marks are changed by hand. With more exceptions than this, the answer does not decide the mark.
_MOST_EXCEPTIONS = 0.1
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Ruling:
    """How a question's key differs from its file's. Kept as a difference, it also fits a regraded file."""

    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    accepts_all: bool = False

    @classmethod
    def towards(cls, marks: Marks, question: str, right: Collection[str]) -> Self:
        """The ruling under which exactly these options are right."""
        options, key = marks.options[question], find_key(marks, question) or ()
        accepted = tuple(option for option in options if option in right and option not in key)
        accepts_all = bool(accepted) and len(options) > 1 and set(options) <= set(right)
        return cls(accepted, tuple(option for option in key if option not in right), accepts_all)

    def __bool__(self) -> bool:
        return bool(self.accepted or self.rejected or self.accepts_all)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same for options under other names. One that `names` lacks is dropped."""
        accepted, rejected = (
            tuple(names[option] for option in options if option in names)
            for options in (self.accepted, self.rejected)
        )
        return replace(self, accepted=accepted, rejected=rejected)


def has_options(marks: Marks, question: str) -> bool:
    return marks.chosen is not None and question in marks.chosen


def find_key(marks: Marks, question: str) -> tuple[str, ...] | None:
    """The options that the file calls right, and those that earned full marks.

    None where there is no key to find: the file has no choices, or the same answer earned different marks.
    """
    if marks.chosen is None or question not in marks.chosen or not (worth := _worth(marks, question)):
        return None
    options, stated = marks.options[question], marks.keys.get(question, ())
    chosen, earned = marks.chosen[question].to_numpy(), marks.earned[question].to_numpy()
    full, short = (
        np.bincount(chosen[rows & (chosen >= 0)], minlength=len(options))
        for rows in (earned >= worth - _ROUNDING, earned < worth - _ROUNDING)
    )
    if not stated and np.minimum(full, short).sum() >= _MOST_EXCEPTIONS * (full + short).sum():
        return None
    return tuple(option for at, option in enumerate(options) if option in stated or full[at] > short[at])


@checked
def rekey(marks: Marks, question: str, options: Iterable[str]) -> Marks:
    """New marks, in which these options of one question are right and no others are.

    A blank keeps its mark, as does an option that was wrong and still is, so part marks and penalties stay.

    Raises:
        InputError: If the marks hold no choices for the question, or it has no such option.
    """
    right = list(options)
    check_options(marks, question, right)
    return under_rulings(marks, {question: Ruling.towards(marks, question, right)})


def check_options(marks: Marks, question: str, right: Collection[str]) -> None:
    """Raise InputError unless these options can be the question's key."""
    if not has_options(marks, question):
        raise InputError(
            f"These marks do not say which option each student chose on {question}.",
            "Use an export that holds the responses.",
        )
    known = marks.options[question]
    if unknown := [option for option in right if option not in known]:
        raise InputError(f"{question} has no option {listed(unknown)}.", f"It has {listed(known, 12)}.")
    if not right:
        raise InputError(f"{question} needs a right option.", "Give at least one, or leave the question out.")


def under_rulings(marks: Marks, rulings: Mapping[str, Ruling]) -> Marks:
    """The marks with some questions marked again. A ruling on one that has no choices is passed over."""
    columns, keys, rekeyed = {}, dict(marks.keys), dict(marks.rekeyed)
    for question, ruling in rulings.items():
        if marks.chosen is None or question not in marks.chosen:
            continue
        options, key = np.array(marks.options[question], object), find_key(marks, question) or ()
        gains = np.isin(options, ruling.accepted) | ruling.accepts_all
        loses = np.isin(options, ruling.rejected) & ~gains
        is_right = gains | (np.isin(options, key) & ~loses)
        chosen, earned = marks.chosen[question].to_numpy(), marks.earned[question].to_numpy(copy=True)
        penalties = earned[(chosen >= 0) & (earned < 0)]
        earned[(chosen >= 0) & loses[chosen]] = np.median(penalties) if len(penalties) else 0
        gainers = (chosen >= 0) & gains[chosen]
        earned[gainers] = np.fmax(earned[gainers], _worth(marks, question))
        columns[question], keys[question] = earned, tuple(options[is_right])
        if rekeyed.setdefault(question, key) == keys[question]:
            del rekeyed[question]
    if not columns:
        return marks
    table = marks.earned.copy()
    table.loc[:, list(columns)] = np.column_stack(list(columns.values()))
    return replace(marks, earned=table, keys=keys, rekeyed=rekeyed)


def describe_rekeying(marks: Marks) -> dict[str, str]:
    """A sentence for each question that has been marked again."""
    sentences = {}
    for question in filter(marks.rekeyed.__contains__, marks.earned.columns):
        before, now = marks.rekeyed[question], marks.keys[question]
        added, removed = [o for o in now if o not in before], [o for o in before if o not in now]
        if len(now) == len(marks.options[question]) > 2:
            change = "every answer is accepted"
        elif not added:
            change = f"{_named(removed)} {'is' if len(removed) == 1 else 'are'} not accepted"
        else:
            change = f"{_named(added)} {'is' if len(added) == 1 else 'are'} accepted"
            if before:
                change += f" in place of {_named(removed)}" if removed else f" as well as {_named(before)}"
        sentences[question] = f"{question} was marked again: {change}."
    return sentences


def option_name(option: str) -> str:
    """An option as a sentence gives it: a letter bare, and anything else in quotes."""
    return option if len(option) == 1 and option.isalpha() else f"“{shortened(option, 60)}”"


def _named(options: Iterable[str]) -> str:
    return listed([option_name(option) for option in options])


def _worth(marks: Marks, question: str) -> float:
    """What a right answer earns. A bonus question has no maximum, so it is the top mark."""
    return float(marks.possible[question] or np.nanmax(marks.earned[question].to_numpy(), initial=0))
