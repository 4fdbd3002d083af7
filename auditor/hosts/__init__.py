"""Turns a link into an observation. One module for each service; no SQL and no verdicts."""

from auditor.hosts.base import Context, Result, Visit
from auditor.hosts.registry import API_LANES, GITHUB_LANE, Hosts

__all__ = ["API_LANES", "GITHUB_LANE", "Context", "Hosts", "Result", "Visit"]
