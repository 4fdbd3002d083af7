"""Recognises names that imitate GitHub's or Hugging Face's, so that they are not contacted."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from urllib.parse import urlsplit

REAL = {"github": "github.com", "huggingface": "huggingface.co"}
GENUINE = re.compile(  # real domains that are close enough to those two to be suspected
    r"(?:.*\.)?(?:github\.(?:com|io|blog|dev|community)|githubusercontent\.com"
    r"|huggingface\.(?:co|com|cloud)|gitlab\.(?:com|io))"
)
SHORTENED = re.compile(r"hug*(?:in|ing)?face?s?|hf-?mirror")  # huface, hugface, hf-mirror
LOOKS_THE_SAME = str.maketrans("1l0", "iio", "-")
MIN_LIKENESS = 0.83


def intended(url: str) -> str | None:
    """Give the address on the real site, if this one is on an imitation of it."""
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    if GENUINE.fullmatch(host) or "." not in host:
        return None
    real = next((site for site in REAL.values() if host.startswith(f"{site}.")), None)
    # Only the registered name counts: github.university.edu is that university's own server.
    real = real or _imitated(host.split(".")[-2])
    if real == REAL["github"] and host.endswith(".io") and host.count(".") == 2:
        real = f"{host.partition('.')[0]}.github.io"
    return real and f"https://{real}{parts.path}".rstrip("/")


@lru_cache(maxsize=1024)
def _imitated(label: str) -> str | None:
    if SHORTENED.fullmatch(label):
        return REAL["huggingface"]
    label = label.translate(LOOKS_THE_SAME)
    for name, site in REAL.items():
        may_be = label[:1] == name[0] and abs(len(label) - len(name)) <= 2
        if may_be and SequenceMatcher(None, name, label).ratio() >= MIN_LIKENESS:
            return site
    return None
