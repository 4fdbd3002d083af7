"""Pure functions from stored facts to findings. No network, no database, no clock."""

from auditor.judge.assessment import assess
from auditor.judge.content.classify import contents, delivers
from auditor.judge.licences import licence
from auditor.judge.names import nearest_name

__all__ = ["assess", "contents", "delivers", "licence", "nearest_name"]
