"""Numbers, lists and quotations as a sentence needs them."""

from collections.abc import Sequence

from auditor.model import Item

LONGEST_QUOTE = 140
ITEM_NAMES = {
    Item.CODE: "the code",
    Item.WEIGHTS: "the model weights",
    Item.DATA: "the data",
    Item.EVALUATION: "the evaluation scripts",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def sized(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB"):
        if size < 999.5:
            return (
                f"{size:.1f}".removesuffix(".0") + f" {unit}" if size < 10 else f"{size:.0f} {unit}"
            )
        size /= 1000
    return f"{size:.1f} TB"


def quoted(text: str) -> str:
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
    return f'"{text}"'


def ended(text: str) -> str:
    """The text with a full stop, unless it has its own."""
    text = text.strip()
    return text if text.rstrip('")').endswith((".", "!", "?")) else f"{text}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
