"""The doubts of one reading of one sheet."""

from dataclasses import dataclass, field

from eduanalytics.doubts import Doubt, Replies, settled


@dataclass(frozen=True)
class Asking:
    """Gives the reply to each doubt, or else assumes one and keeps the doubt."""

    replies: Replies
    doubts: list[Doubt] = field(default_factory=list)

    def choose(self, key: str, question: str, options: dict[str, str]) -> str:
        """The first option is the one assumed."""
        return settled(Doubt(key, question, options), self.replies, self.doubts)

    def confirm(self, key: str, question: str, *, assumed: bool, no: str = "No, leave it out") -> bool:
        options = [("yes", "Yes"), ("no", no)]
        return self.choose(key, question, dict(options if assumed else reversed(options))) == "yes"
