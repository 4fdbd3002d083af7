"""Compares what research papers say they share with what a reader can get today.

The names in `__all__` are the whole public interface. Every module below is internal.
"""

from typing import TYPE_CHECKING

from auditor.version import __version__

if TYPE_CHECKING:
    from auditor.api import (
        AuditError,
        AuditWarning,
        audit_papers,
        find_links,
        read_results,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports the API on first use, since the command line must start at once."""
        if name not in __all__:
            raise AttributeError(f"module 'auditor' has no attribute {name!r}")
        from auditor import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AuditError",
    "AuditWarning",
    "__version__",
    "audit_papers",
    "find_links",
    "read_results",
]
