"""A course at work: its results, changes, history, mask and jobs. Pages and notebooks see the same one."""

from eduanalytics.workspace.core import Workspace

__all__ = ["Workspace"]
