"""A doubt about a marks file, with what each reply to it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices

Effect = Callable[[Choices], Choices] | InputError | None
"""A correction to make, a refusal to give, or nothing where the reply is what was assumed."""


@dataclass(frozen=True)
class Finding:
    """Something that an audit found. `options` has each reply's wording and effect, the assumed one first."""

    key: str
    question: str
    options: Mapping[str, tuple[str, Effect]]

    @property
    def doubt(self) -> Doubt:
        return Doubt(self.key, self.question, {reply: text for reply, (text, _) in self.options.items()})

    def is_settled(self, replies: Replies) -> bool:
        return replies.get(self.key) in self.options

    def settle(self, choices: Choices) -> Choices:
        """The choices with the correction that their reply stands for.

        Raises:
            InputError: The reply says that the file is wrong.
        """
        effect = self.options[choices.replies[self.key]][1]
        if isinstance(effect, InputError):
            raise effect
        return effect(choices) if effect else choices


def setting(**fields: Any) -> Effect:
    """The correction that sets some fields of `Choices`."""
    return partial(replace, **fields)
