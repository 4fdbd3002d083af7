"""What shows that an item which the paper names is not there.

Most of these rules outrank the `leads`, so each needs the authors' own word, or a link or script
of theirs that is known to fail. Only the last two wait until no lead is left.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.common.filetypes import FileType, file_type_of
from auditor.common.lexicon import sharing
from auditor.common.lexicon.items import TOPICS
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import ITEM_NAMES, ended, listed, quoted
from auditor.judge import downloads, parts
from auditor.judge.content import classify, phrases, promises, signposts
from auditor.judge.content.phrases import Part
from auditor.judge.examples import (
    CLAIMS_DATA,
    CLAIMS_WEIGHTS,
    CODE,
    DEMO,
    DRIVE,
    MANY_PAPERS,
    MISSING,
    with_readme,
)
from auditor.judge.gaps import absent_scripts, is_of_a_script
from auditor.judge.inventory import Inventory, once
from auditor.judge.items.leads import cannot_be_inspected
from auditor.judge.items.search import LinkRule, Outcome, Search, SearchRule
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.judge.patterns import MAX_LINES, Phrases, either
from auditor.model import GONE, Cause, Claim, Content, Delivery, File, Item, Observation, Status
from auditor.model.external import ExternalParts, LargeFile
from auditor.model.source import Gap, SourceFacts

A_RELEASE = (
    r"(?:all )?(?:the|our) (?:[\w-]+ ){0,2}(?:weights|checkpoints?|models?|dataset|corpus)"
    r"(?=\W*$|[,;]| (?:over|due|because|for|at|as|after|until|since|following|offline|down)\b)"
)
WITHDRAWS = Phrases(
    rf"\bwe (?:have |had to )?(?:\w+ly )?{sharing.WITHDRAWING} {A_RELEASE}",
    *(
        rf"\b{verb} (?:\w+ly )?{sharing.WITHDRAWN}(?! from (?!(?:the|this) repo))"
        for verb in ("been", "was", "were")
    ),
    r"\bno longer (?:publicly )?(?:available|distributed|provided|shared|hosted)",
    r"已(?:下架|删除|撤回)",
    *(rf"{no} (?:be )?(?:publicly )?{sharing.SHARING}" for no in sharing.REFUSING),
    sharing.CHINESE_REFUSAL,
    r"\b(?:is|are) not (?:publicly (?:available|released)|(?:included in|part of) this release)",
)
ONLY_SOME = either(
    r"\b(?:some|part|few|old|older|previous|earlier|raw|original|duplicate|intermediate|other)\b",
    r"\b(?:instead|however|moved|replaced|if|you|your|from the data)\b",
)
LEFT_OUT = Phrases(
    r"\b(?:is|are) not (?:yet )?(?:included|released|implemented|provided|open.?sourced)",
)
TO_GET = re.compile(  # the words for what is asked for
    r"\bto (?:access|obtain|get|request)(?: access to)? (?:the|our|this) ((?:[\w-]+ ?){1,3})"
    r"|\b(?:the|our|this) ((?:[\w-]+ ){1,3})(?:is|are) (?:\w+ ){1,2}(?:up)?on (?:\w+ )?request"
)
A_PIECE_OF_CODE = re.compile(
    r"\b(?:features?|modules?|components?|algorithms?|implementation|code)\b"
)
SMALL_WORD = re.compile(r"an?|and|by|for|from|i[ns]|o[fn]|the|to|via|with|using")
PART_FILES = {
    Part.TRAINING: parts.TRAINING_FILE,
    Part.EVALUATION: re.compile(rf"{parts.EVAL}|test"),
}
PART_FINDERS = {Part.TRAINING: promises.can_train, Part.EVALUATION: parts.evaluation}


def _admitted(search: Search) -> str | None:
    admissions = (_says(search.item, link, WITHDRAWS) for link in _decisive(search))
    return next(filter(None, admissions), None)


def _decisive(search: Search) -> Sequence[JudgedLink]:
    """The links whose READMEs can show absence: none, if the item's own link cannot be read."""
    return () if any(map(cannot_be_inspected, search.given)) else search.links


def _sentences(inventory: Inventory, saying: Phrases) -> Iterator[str]:
    """The README's sentences that say this. One with a link offers something in its place."""
    for line, sentence in saying.sentences_in(inventory.readme):
        if "://" not in line.lower and not phrases.DONE.search(line.lower):
            yield sentence


def _speaks_of(item: Item, sentence: str, inventory: Inventory) -> bool:
    """Whether it is about the authors' item. Most data that a README cannot share is others'."""
    words = sentence.lower()
    part = Part.WEIGHTS if item is Item.WEIGHTS else Part.DATA
    if part not in phrases.subjects(words) or ONLY_SOME.search(words):
        return False
    if item is Item.WEIGHTS:
        return not downloads.THEIRS.search(words) and not downloads.COMMON_MODEL.search(words)
    if re.search(r"\bour\b", words) or inventory.is_namesake(words):
        return True
    # "The dataset" is the authors' unless the README has another way to it, or to any other.
    has_no_link = not any(
        TOPICS[item].search(f"{line.heading} {line.words}") for _, line in inventory.readme.links
    )
    return (
        has_no_link and bool(re.search(r"\bthe dataset\b|数据集", words)) and " here" not in words
    )


def _says(item: Item, link: JudgedLink, saying: Phrases) -> str | None:
    inventory = link.inventory
    if item not in downloads.STORED or downloads.own(inventory, item):
        return None
    own = (said for said in _sentences(inventory, saying) if _speaks_of(item, said, inventory))
    return next((f"README: {quoted(sentence)}" for sentence in own), None)


def _on_request(item: Item, link: JudgedLink) -> str | None:
    """The authors' word that one must ask for the item, or their directions for doing so."""
    if item not in downloads.STORED or downloads.own(link.inventory, item):
        return None
    directions = (
        line.cited
        for document in link.inventory.documents
        for line in document.lines_with(("access", "obtain", "request", "to get"))[:MAX_LINES]
        if signposts.ASK.search(line.words)
        and any(TOPICS[item].search("".join(named)) for named in TO_GET.findall(line.words))
    )
    return _says(item, link, phrases.ON_REQUEST) or next(directions, None)


def _dead_downloads(search: Search) -> str | None:
    for link in _decisive(search):
        offers = downloads.possible(link.inventory, search.item)
        ends = [link.checked(offer.url) for offer in offers]
        dead = [end for end in ends if end and end.fails]
        if dead and len(dead) == len(ends):
            reason = dead[0].observation.reason or dead[0].contents.evidence
            return f"{offers[0].source}'s link to {dead[0].name} fails: {ended(reason)}"
    return None


def _refused_by_lfs(search: Search) -> str | None:
    wanted = parts.FILE_TYPES.get(search.item)
    for file in (file for link in search.links for file in link.inventory.refused_files):
        if wanted and file_type_of(File(file.path)) in (wanted, FileType.ARCHIVE):
            return f"{file.path} is only a pointer. {file.refusal}"
    return None


def _lacks_named_part(part: Part, link: JudgedLink) -> bool:
    """Whether the paper offers this part of the code by name, and the link shows no sign of it."""
    inventory = link.inventory
    if link.contents.content is not Content.CODE or link.further_on:
        return False
    if not inventory.listed_in_full or parts.is_any_code_unopened(inventory):
        return False
    offers = (said for said in link.paper.statements if said.claim is Claim.RELEASED)
    is_named = any(phrases.SUBJECTS[part].search(said.sentence.lower()) for said in offers)
    return is_named and not PART_FINDERS[part](inventory)


@once
def _absent_scripts(inventory: Inventory) -> list[Gap]:
    seen = inventory.observation
    if seen.source:
        return list(filter(is_of_a_script, seen.source.gaps))
    if seen.path or not seen.readme:  # a folder's README may run the scripts above it
        return []
    paths = (file.path for file in inventory.files)
    return absent_scripts(
        paths, seen.readme, seen.readme_path or "README.md", name=inventory.target.name
    )


def _absent_script(part: Part, link: JudgedLink) -> str | None:
    if _lacks_named_part(part, link):
        for gap in _absent_scripts(link.inventory):
            if PART_FILES[part].search(gap.missing.lower()):
                where = f"{gap.file}, line {gap.line}"
                return f"Other code is there, but not {gap.missing}, which is run in {where}"
    return None


def _no_training_code(item: Item, link: JudgedLink) -> str | None:
    source, inventory = link.observation.source, link.inventory
    if item is not Item.CODE or not _lacks_named_part(Part.TRAINING, link):
        return None
    if script := _absent_script(Part.TRAINING, link):
        return script
    has_sign = inventory.script_named(parts.TRAINING_FILE) or inventory.readme.mentions(
        ("train", "tun")
    )
    if has_sign or not (source and source.complete):
        return None
    return f"Other code is there, but no source file trains a model{inventory.at_commit}"


def _method_left_out(item: Item, link: JudgedLink) -> str | None:
    if item is not Item.CODE or not link.delivers or not link.paper.titled:
        return None
    for sentence in _sentences(link.inventory, LEFT_OUT):
        words = sentence.lower()
        if not A_PIECE_OF_CODE.search(words) or phrases.OTHERS_CODE.search(words):
            continue
        is_only_code = set(phrases.subjects(words)) <= {Part.CODE}
        subject = _word_pairs(re.split(r"\b(?:is|are) not\b", words)[0])
        if is_only_code and subject & _word_pairs(link.paper.title.lower()):
            return f"Other code is there, but not all of the method. README: {quoted(sentence)}"
    return None


def _word_pairs(words: str) -> set[tuple[str, str]]:
    return {
        pair
        for pair in pairwise(re.findall(r"\w+", words))
        if not any(map(SMALL_WORD.fullmatch, pair))
    }


def _awaited_in_own_folder(item: Item, link: JudgedLink) -> str | None:
    promised = promises.outstanding(link.inventory) if link.is_own_folder else []
    evidence = next((promise.evidence for promise in promised if promise.item is item), None)
    return evidence and f"{link.name}, {evidence}"


def _failing_link(search: Search) -> str | None:
    failures = (_failure(search.item, link) for link in search.given or search.links)
    return next(filter(None, failures), None)


def _failure(item: Item, link: JudgedLink) -> str | None:
    seen = link.observation
    if seen.status in GONE:
        return f"{link.name}: {ended(seen.reason or seen.status)}"
    if link.outcome is LinkOutcome.BROKEN:
        return f"{link.contents.evidence}, which does not work"
    if link.in_place_of_code:
        offered = listed([ITEM_NAMES[item] for item in Item if item in link.in_place_of_code])
        return f"There is no code at {link.name}; its README links only to {offered}"
    if link.outcome is not LinkOutcome.PLACEHOLDER:
        return None
    # A placeholder's evidence quotes the README's promise, which may be of another item.
    promised = {promise.item for promise in promises.promises(link.inventory.readme)}
    return classify.listing(link.inventory) if promised - {item} else link.contents.evidence


def _searched(search: Search) -> str:
    read = search.delivering or search.links
    places = [f"{link.name}{link.inventory.at_commit}" for link in read]
    is_deep = all(link.inventory.excerpts for link in read)
    searched = "files, releases, documents or source" if is_deep else "files, releases or README"
    return f"Not in the {searched} of {listed(places, 'or')}"


_OFFERED = with_readme(f"Download our weights from {DRIVE}")
_TRAINING = f"Our training code is available at {URL}."
_EVALUATION = f"Our code and evaluation scripts are available at {URL}."
_REFUSED = SourceFacts(external=ExternalParts((), (LargeFile("best.pt", "5e", 10**8, "Spent"),)))
_RUNS = "```\npython train.py\n```"


def _in_own_folder(readme: str) -> Example:
    folder = {f"{URL}-lab/tree/HEAD/Tidewater": with_readme(readme, {"demo.py": 900})}
    return Example(f"Code is available at {URL}-lab.", MANY_PAPERS, answers=folder)


AWAITED_IN_OWN_FOLDER: LinkRule = Rule(
    "item.awaited-in-own-folder",
    "Other papers' files are not the item that this paper's own folder says is still to come.",
    _awaited_in_own_folder,
    gives=Outcome(Delivery.NOT_YET),
    examples=[_in_own_folder("- [ ] Release the code")],
    counterexamples=[_in_own_folder("- [x] Release the code")],
)
NO_TRAINING_CODE: LinkRule = Rule(
    "item.training-code-absent",
    "Named training code is absent if its script is missing, or no source, name or line shows any.",
    _no_training_code,
    gives=Outcome(Delivery.ABSENT, part=Part.TRAINING.value),
    examples=[
        Example(_TRAINING, with_readme(_RUNS)),
        Example(_TRAINING, DEMO, {"source": SourceFacts()}),
    ],
    counterexamples=[with_readme(_RUNS), Example(_TRAINING, DEMO)],
)
NO_EVALUATION_SCRIPT: LinkRule = Rule(
    "item.evaluation-script-absent",
    "Evaluation that the paper names is absent when the README runs a script that is not there.",
    lambda item, link: _absent_script(Part.EVALUATION, link) if item is Item.EVALUATION else None,
    gives=Outcome(Delivery.ABSENT, part=Part.EVALUATION.value),
    examples=[Example(_EVALUATION, with_readme("```\npython eval.py\n```"))],
    counterexamples=[Example(_EVALUATION, with_readme(_RUNS))],
)
METHOD_LEFT_OUT: LinkRule = Rule(
    "item.method-left-out",
    "The code falls short when the README says that what the paper's title names is not in it.",
    _method_left_out,
    gives=Outcome(Delivery.ABSENT, Cause.LEFT_OUT, "a part of the method"),
    examples=[with_readme("The sparse routing module is not included.")],
    counterexamples=[with_readme("The plotting module is not included.")],
)
WITHDRAWN: SearchRule = Rule(
    "item.withdrawn-in-readme",
    "Weights or data are absent when the README says that they were removed or will not be shared.",
    _admitted,
    gives=Outcome(Delivery.ABSENT, Cause.LEFT_OUT),
    examples=[
        Example(CLAIMS_WEIGHTS, with_readme("We have removed the checkpoints.")),
        Example(CLAIMS_DATA, with_readme("Our data cannot be shared.")),
    ],
    counterexamples=[
        Example(CLAIMS_DATA, with_readme("We cannot share the clinic's data.")),
        Example(CLAIMS_DATA, with_readme("Blurred frames have been removed from our data.")),
    ],
)
ASK_THE_AUTHORS: LinkRule = Rule(
    "item.on-request-in-readme",
    "Weights or data are gated when the README offers them only to those who ask.",
    _on_request,
    gives=Outcome(Delivery.GATED),
    examples=[
        Example(CLAIMS_WEIGHTS, with_readme("The weights are available on request.")),
        Example(CLAIMS_DATA, with_readme("To access the dataset, sign the agreement.")),
    ],
    counterexamples=[Example(CLAIMS_WEIGHTS, with_readme("Slides are available on request."))],
)
DEAD_DOWNLOADS: SearchRule = Rule(
    "item.download-fails",
    "Weights or data are absent when every link that the README gives for them fails.",
    _dead_downloads,
    gives=Outcome(Delivery.ABSENT, Cause.DOWNLOAD_FAILS),
    examples=[Example(CLAIMS_WEIGHTS, _OFFERED, answers={DRIVE: Observation(Status.MISSING)})],
    counterexamples=[Example(CLAIMS_WEIGHTS, _OFFERED)],
)
LFS_REFUSES: SearchRule = Rule(
    "item.lfs-refuses",
    "Weights or data are absent when they are in Git LFS, and its server refuses them.",
    _refused_by_lfs,
    gives=Outcome(Delivery.ABSENT, Cause.DOWNLOAD_FAILS),
    examples=[Example(CLAIMS_WEIGHTS, CODE | {"best.pt": 133}, {"source": _REFUSED})],
    counterexamples=[Example(CLAIMS_WEIGHTS, CODE | {"best.pt": 133}, deep=True)],
)
LINK_FAILS: SearchRule = Rule(
    "item.absent-link-fails",
    "An item is absent when the link that should hold it is broken or a placeholder.",
    _failing_link,
    gives=Outcome(Delivery.ABSENT, Cause.LINK_FAILS),
    examples=[MISSING],
    counterexamples=[Example(facts={"status": Status.UNKNOWN})],
)
NOWHERE: SearchRule = Rule(
    "item.absent-after-search",
    "An item is absent when the authors' documents were read, and nothing leads to it.",
    _searched,
    gives=Outcome(Delivery.ABSENT),
    examples=[Example(CLAIMS_WEIGHTS, CODE)],
    counterexamples=[Example(CLAIMS_WEIGHTS, CODE | {"run7.pkl": 9_000_000})],
)
