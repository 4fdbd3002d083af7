"""Guesses a file's encoding from its first bytes."""

import codecs
import re

# Bytes that are not UTF-8 are read as Windows-1252, so a file may even mix the two.
LENIENT = "auditor-windows-1252"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_SCRIPTS = ["gb18030", "cp932", "cp949", "big5", "euc_jp", "cp1251", "koi8_r", "cp1253"]
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Inside a word, these are accented letters on a Mac, and capitals or punctuation on Windows.
_MAC_LETTER = re.compile(rb"(?<=[a-z])[\x87-\x90\x9a\x9f\xd5](?=[a-z ])")
_WINDOWS_LETTER = re.compile(rb"(?<=[a-z])[\x92\xdf-\xfc](?=[a-z ])")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "\N{REPLACEMENT CHARACTER}", error.end
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(LENIENT, _as_windows_1252)


def encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return _legacy_encoding(head)
    return "utf-8"


def _legacy_encoding(head: bytes) -> str:
    """The encoding of text that is not valid UTF-8. Windows-1252 is left to `LENIENT`."""
    runs = _HIGH_BYTES.findall(head)
    high = sum(map(len, runs))
    if len(head) - len(head.decode("utf-8", "ignore").encode()) < high / 2:
        return "utf-8"
    # Western text has lone accents; other scripts have whole words of high bytes.
    if high > 3 * len(runs):
        from charset_normalizer import from_bytes

        whole_lines = head.rpartition(b"\n")[0] or head
        if best := from_bytes(whole_lines, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    if len(_MAC_LETTER.findall(head)) > len(_WINDOWS_LETTER.findall(head)):
        return "mac-roman"
    return "utf-8"


def is_binary(text: str) -> bool:
    return len(_CONTROLS.findall(text.rstrip("\0"))) > len(text) / 50
