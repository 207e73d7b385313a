"""What a dropped file is for: marks, a paper, readings and so on. Only the start of a large one is read."""

from eduanalytics.readers.purposes.guesses import Guess, Purpose
from eduanalytics.readers.purposes.telling import among_others, guess_purpose

__all__ = ["Guess", "Purpose", "among_others", "guess_purpose"]
