"""Text -> links, claims and roles. Pure: no network, no files."""

from auditor.mentions.extract import NOTHING, read
from auditor.mentions.links.targets import target_of
from auditor.mentions.names import short_name

__all__ = ["NOTHING", "read", "short_name", "target_of"]
