"""The old names of `styled`, until `terminal` has moved."""

from auditor.report.styled import StyledLine as Line
from auditor.report.styled import StyledText as Span

__all__ = ["Line", "Span"]
