"""Finds the user's tokens."""

import os
import shutil
import subprocess
from collections.abc import Callable
from urllib.parse import urlsplit

from auditor.model import AuditError

Finder = Callable[[], str | None]


def github(api: str) -> str | None:
    """Find a token for the API at this address, in the environment or from `gh`."""
    for variable in ("GITHUB_TOKEN", "GH_TOKEN"):
        if token := in_variable(variable):
            return token
    if not (gh := shutil.which("gh")):
        return None
    # Left to choose, `gh` may give the token of a company's own server.
    host = (urlsplit(api).hostname or "").removeprefix("api.")
    command = [gh, "auth", "token", "--hostname", host]
    try:
        asked = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return None
    token = asked.stdout.decode(errors="replace").strip()
    return _well_formed(token, "`gh auth token`") if token and not asked.returncode else None


def in_variable(variable: str) -> str | None:
    token = os.environ.get(variable, "").strip()
    return _well_formed(token, variable) if token else None


def hub() -> str | None:
    from huggingface_hub import get_token

    try:
        token = get_token()
    except Exception as error:  # it may read a file, refresh a login or exchange an OIDC token
        raise AuditError(f"No Hugging Face token could be had: {type(error).__name__}.") from None
    return _well_formed(token, "HF_TOKEN or the Hugging Face login") if token else None


def _well_formed(token: str, origin: str) -> str:
    """Refuse a malformed token here, since an HTTP library would quote it in its error."""
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise AuditError(f"The token from {origin} holds a space or another stray character.")
    return token
