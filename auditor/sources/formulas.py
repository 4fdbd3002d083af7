"""Writes the powers, indices and fractions of HTML and MathML so that they keep their meaning."""

import re

_SCRIPT = re.compile(r"<((?:jats:)?(su[bp]|inf))(?:\s[^<>]*)?>([^<>]{1,80})</\1>", re.IGNORECASE)
_NO_POWER = re.compile(r"st|nd|rd|th|[®™©*†‡+\s]+|TM|\s*\[.*")
_ONE_TERM = re.compile(r"[-+−]?(?:[\d.]+|[^\W\d_]+|.)")
_NUMBER = re.compile(r"[\d+−–-]+", re.ASCII)
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")

_MATH = re.compile(r"<((?:mml:|m:)?math)\b[^<>]*>((?:(?!<\1).){0,5000}?)</\1>", re.DOTALL)
_MATH_PART = re.compile(r"<(/?)(?:\w+:)?([\w-]+)[^<>]*?(/?)>|([^<>]+)")


def with_scripts(text: str, is_title: bool) -> str:
    """`10<sup>6</sup>` is `10⁶` in a title, and `10^6` elsewhere, where an index is run in."""

    def written(match: re.Match[str]) -> str:
        is_raised, script = match[2].lower() == "sup", match[3]
        if (is_raised and _NO_POWER.fullmatch(script)) or not (is_raised or is_title):
            return script
        if is_title and _NUMBER.fullmatch(script):
            return script.translate(_RAISED if is_raised else _LOWERED)
        return f"{'^' if is_raised else '_'}{as_term(script.strip())}"

    return _SCRIPT.sub(written, text)


def without_mathml(text: str) -> str:
    return _MATH.sub(lambda math: _formula(math[2]), text) if "math" in text else text


def _formula(markup: str) -> str:
    stack: list[list[str]] = [[]]
    for closes, name, is_empty, text in _MATH_PART.findall(markup):
        if text.strip():
            stack[-1].append(text.strip())
        elif closes and len(stack) > 1:
            parts = stack.pop()
            stack[-1].append(_element(name, parts))
        elif name and not (closes or is_empty):
            stack.append([])
    return "".join(part for parts in stack for part in parts)


def _element(name: str, parts: list[str]) -> str:
    match name, parts:
        case "msup", [base, power]:
            return f"{base}^{as_term(power)}"
        case "msub", [base, index]:
            return f"{base}_{as_term(index)}"
        case "msubsup", [base, index, power]:
            return f"{base}_{as_term(index)}^{as_term(power)}"
        case "mfrac", [above, below]:
            return f"{as_term(above)}/{as_term(below)}"
        case "msqrt", _:
            return f"√{as_term(''.join(parts))}"
        case "annotation" | "annotation-xml", _:
            return ""
    return "".join(parts)


def as_term(text: str) -> str:
    """The text in brackets if it has several parts."""
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
