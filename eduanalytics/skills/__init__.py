from eduanalytics.skills.marks import Marks

__all__ = ["Marks"]
