"""What the words around a link on a page or in a README say of it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditor.mentions.links.targets import target_of, words
from auditor.model import Anchor, Item, Kind, Target

HUB_REPOSITORIES = (Kind.HUB_MODEL, Kind.HUB_DATASET, Kind.HUB_SPACE)
_NO_ARTIFACT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|mp4|wav|pdf)$|zenodo\.org/badge/", re.I)
_OTHERS_HEADING = re.compile(
    r"acknowledg|related|concurrent|reference|credit|thanks|communit|third.party|baseline|see also"
    r"|(?:other|more|previous|prior|our) (?:work|project|research|paper)s|more research|built with"
    r"|base model|prerequisite|follow.up|unofficial|致谢"
)
_OTHERS_BEFORE = re.compile(
    r"\b(?:based on|buil[dt]\w* (?:up)?on|on top of|(?:start|initiali[sz]|tun|train|adapt|deriv"
    r"|borrow|fork|distill|tak|modifi)\w* (?:from|on)|(?:base|backbone|teacher) (?:model|llm)"
    r"|we (?:\w+ )?(?:use|adopt|follow|compare|evaluate)\w*|such as|e\.g|thanks?|inspired|their"
    r"|original|provided by)\b"
)
_OTHERS_NEARBY = re.compile(
    r"third.party|unofficial|community(?! licen)|another team|template|borrow|re-?implement|\bby @"
    r"|(?:website|page|site)(?:'s)? (?:is|was|source|design|adapted|based)|powered by|\btheme\b"
    r"|(?:new|latest|recent|previous|prior|earlier|other|follow-up|concurrent) (?:work|paper|proj)"
)
_OURS = re.compile(
    r"\b(?:ours|our(?! (?:method|approach|experiment|evaluation\b(?! data)))"
    r"|official(?= (?:code|impl|repo))"
    r"|we (?:have |also |now |\w+ly )*(?:releas|provid|upload|publish|host|open.?sourc|shar)\w*)\b"
    r"|(?:^\W*|\b(?:the|all|and) )(?:(?:pre-?)?trained )?(?:models|checkpoints|(?:model )?weights)"
    r" (?:are|have been) (?:\w+ )?(?:available|released|hosted|uploaded)"
)
_LABELS = words("""
    code codes github gitlab repo repository implementation model models weights checkpoint
    checkpoints ckpt data dataset datasets benchmark demo space spaces collection huggingface
    hugging hf zenodo doi leaderboard 模型 数据集""")
_LABEL_FILLERS = words("""
    face hub source official pretrained pre trained download get view try open in on the and our
    online live gradio training evaluation page link access zoo card pytorch coming soon""")
_ITEMS = {
    Item.CODE: re.compile(r"\b(?:codes?|implementation)\b"),
    Item.WEIGHTS: re.compile(r"\b(?:models?|weights?|checkpoints?|ckpts?)\b|模型|权重"),
    Item.DATA: re.compile(r"\b(?:data(?:sets?)?|corpus)\b|数据"),
}
_HOLDS: dict[Kind, tuple[Item, ...]] = {
    Kind.HUB_MODEL: (Item.WEIGHTS,),
    Kind.HUB_DATASET: (Item.DATA,),
    Kind.HUB_SPACE: (),
}
_ASKS_FOR_ACCESS = re.compile(r"download|access|request|obtain|\bget\b|apply|agree|申请|下载")
_ASKS_OTHERWISE = re.compile(r"feedback|survey|submi\w+ your|leaderboard|newsletter|wait ?list")


class Candidate(NamedTuple):
    """A link with the words that say whose it is, in lower case."""

    target: Target
    written: str
    text: str
    before: str
    after: str
    heading: str
    in_margin: bool

    @property
    def label(self) -> str:
        """What a button such as "Code" or "Dataset: URL" says; empty for any other link."""
        shown = self.before if "/" in self.text and "." in self.text else self.text
        said = set(re.findall(r"[^\W\d_]+", shown)) - _LABEL_FILLERS
        return " ".join(sorted(said)) if said <= _LABELS else ""

    @property
    def is_other_work(self) -> bool:
        """Related work, a port by others, the page's template."""
        nearby = f"{self.before[-100:]} {self.text} {self.after[:60]}"
        return bool(_OTHERS_HEADING.search(self.heading) or _OTHERS_NEARBY.search(nearby))

    @property
    def is_disowned(self) -> bool:
        """Other work, or something that this work only uses."""
        lead = f"{self.before[-100:]} {self.text}"
        uses = [match.end() for match in _OTHERS_BEFORE.finditer(lead)]
        return self.is_other_work or (bool(uses) and not _OURS.search(lead, uses[-1]))

    @property
    def is_called_ours(self) -> bool:
        lead = f"{' '.join(self.before.split()[-10:])} {self.text}"
        ours = [*_OURS.finditer(lead)]
        return bool(ours) and not re.search(
            r"\b(?:with|using|uses?|requires?|needs?|for|of|over|upon|against)\b(?! our)",
            lead[ours[-1].end() :],
        )

    @property
    def covers(self) -> tuple[Item, ...]:
        possible = _HOLDS.get(self.target.kind, tuple(_ITEMS))
        for said in ("" if "/" in self.text else self.text, self.before[-80:]):
            if named := tuple(item for item in possible if _ITEMS[item].search(said)):
                return named
        return ()

    @property
    def asks_for_artifact(self) -> bool:
        """Of a form: whether it is the way to the weights or data."""
        said = f"{self.before[-120:]} {self.text} {self.after[:80]}"
        is_for_access = _ASKS_FOR_ACCESS.search(said) and not _ASKS_OTHERWISE.search(said)
        named = any(name.search(said) for name in _ITEMS.values())
        return bool(is_for_access and named) and not self.is_disowned


def candidates_among(anchors: Iterable[Anchor]) -> Iterator[Candidate]:
    for anchor in anchors:
        target = target_of(anchor.url)
        if not target or target.kind is Kind.GITHUB_OWNER or _NO_ARTIFACT.search(target.url):
            continue
        if target.kind in HUB_REPOSITORIES and target.path.startswith(("blob/", "resolve/")):
            target = target_of(re.split("/(?:blob|resolve)/", target.url)[0]) or target
        text, context = anchor.text.lower(), anchor.context.lower()
        before, _, after = context.rpartition(text) if text else (context, "", "")
        before, after = before.rpartition(". ")[2], after.partition(". ")[0]
        heading = anchor.heading.lower()
        yield Candidate(target, anchor.url, text, before, after, heading, anchor.in_margin)
