"""What journals print in every article, which is no artifact and claims none."""

import re

from auditor.common.rules import URL, Rule
from auditor.common.text import any_of, whole_words

_STOCK_SUBJECTS = any_of(r"""
    (?:electronic |online )?supplementa\w+ (?:data|information|materials?|files?)
    (?:additional )?supporting information
    (?:the )?online version
    statements of data and code availability
    the authors confirm that all data underlying the findings
    reprints? and permissions?
    peer review (?:information|history|reports?)
""")
STOCK_LINE = Rule(
    "claim.stock-line",
    "A publisher's line on supplements claims nothing, and its link is no artifact.",
    holds=re.compile(
        rf"(?:^\W*(?:the )?|: |; (?:and )?){_STOCK_SUBJECTS}\b"
        r"(?![^\ue000]*\ue000)(?![^.]*\b(?:code|scripts?|software)\b)"  # unless it offers more
    ),
    examples=["Supplementary data are available at Tidal Research online."],
    counterexamples=[f"Supplementary data are available at {URL}."],
)
REGISTERS = whole_words(r"""
    (?:trial|review|study|protocol|prospero)s? (?:pre-?)?regist(?:ration|ry|er)
    (?:pre-?)?registered (?:\w+ly )?(?:at|on|with|in|under)
    (?<!\w )(?:pre-?)?registration(?=:| url| number)
""")
"""Words that lead to the entry of a trial or a review in a register."""
