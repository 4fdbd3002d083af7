"""How READMEs say that something is still to come, or is left out."""

import re
from enum import StrEnum


class Part(StrEnum):
    CODE = "the code"
    REST_OF_CODE = "the rest of the code"
    TRAINING = "the training code"
    INFERENCE = "the inference code"
    EVALUATION = "the evaluation scripts"
    WEIGHTS = "the model weights"
    DATA = "the data"


BOXES = ("[ ]", "- []", *"⬜☐🔲◻🔜⏳", ":white_large_square:", ":black_square_button:")
TICKS = ("[x]", "✅", "✔")
PLANS = ("todo", "to-do", "to do", "roadmap", " plan", "coming")
CUES = (  # one of these is in every line that FUTURE matches
    *("soon", "will ", "'ll ", "to be ", "tuned", "tbd", "tba", "todo", "plan to", "working on"),
    *("accept", "not yet", "prepar", "in progress", "review", "on the way", "going to", "wip"),
    *("to come", "将", "敬请", "稍后", "待", "后"),
)
DONE = re.compile(r"\[[x✓✔√]\]|✅|✔|☑|~~|<s>|<del>|check_mark|\bdone\b")
PLAN_HEADING = re.compile(
    r"\W*(?:\w+:\W*)?"  # an emoji by its name
    r"(?:to[ -]?dos?(?: list)?|roadmap|(?:release|open[ -]source) plan|coming soon|upcoming)\W*"
)
LIST_ITEM = re.compile(r"[-*+]\s|\d+[.)]\s")
RELEASE_VERB = r"(?:releas|upload|publish|open[ -]?sourc|available|public|shar|provid|add|deliver)"
MONTH = "(?:january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber)"
FUTURE = re.compile(
    rf"""\bcom+ing\W+(?:\w+\W+)?soon|stay\ tuned|\btb[ad]\b|on\ the\ way|^\W*todo(?:\W*$|:)
    |:\W*wip\W*$|\b(?:is|are)\ (?:still\ |yet\ )?to\ come|\bwill\ come\ later
    |\band\ will\ (?:release|upload|publish)\ (?:it|them)\b
    |(?:{RELEASE_VERB}|come|updat|ready|here|out\b)[^.]{{0,40}}\bsoon\b
    |(?:\bwe(?:\ will|'ll|\ plan\ to|\ are\ (?:working\ on|going\ to))|^will)
        \ (?:\w+\ ){{0,3}}{RELEASE_VERB}
    |\bwe\ will\ make\b[^.]{{0,60}}(?:public|available)
    |\b(?:will\ (?:\w+\ )?|to\ )be\ (?:\w+\ ){{0,2}}
        (?:released|open[ -]?sourced|published|delivered)
    |\bwill\ (?:\w+\ )?be\ (?:made\ |publicly\ )+(?:available|public)
    |\bwill\ be\ (?:available|uploaded|provided|added|shared)
        (?:\W*$|[^.]{{0,30}}(?:later|shortly|future|here|accept|publi|review|20\d\d)
            |\ (?:in|by)\ (?:early\ |late\ |mid.)?{MONTH}\b)
    |(?:upon|after)\ (?:\w+\ ){{0,3}}accept|not\ yet\ (?:been\ )?(?:released|available|public)
    |\bwill\ follow\W*$|\b(?:is|are)\ (?:still\ )?(?:being\ prepared|in\ preparation|in\ progress)
    |under\ (?:internal|legal)\ review
    |即将|敬请期待|(?:将|稍后|待|(?:录用|接收|接受|发表)后)[^。]{{0,15}}(?:开源|发布|公开|上传|放出)""",
    re.VERBOSE,
)
IN_RETURN = re.compile(r"\b(?:once|after|if|send|provide|give) you\b|request|agreement|申请")
SENTENCE_END = re.compile(
    r"(?<=[.!?;])\s+|(?<=[。！；])|,? (?:but|while|whereas) |, and (?=the |we )"
)
WITHHELD_CUES = ("not ", "n't ", "unable", "no plan", "request", "mail", "only", "不", "仅", "只")
WITHHELD = re.compile(
    r"(?:\bnot|n't|cannot|unable to|no plans? to) (?!yet)(?:\w+ ){0,3}"
    r"(?:releas|open.?sourc|publish|shar)"
    r"|\b(?:is|are|do|does) not (?:publicly )?(?:includ|provid|availab|contain)"
    r"|\b(?:up)?on (?:\w+ )?request|\be-?mail\b.{0,40}\b(?:for|need|get|obtain)\b"
    r"|不(?:予|会)?(?:公开|开源|提供)"
)
INFERENCE_ONLY = re.compile(
    r"\b(?:we|repo\w*|release) (?:currently )?(?:only (?:provide|release|contain|include|support)s?"
    r"|(?:provide|release|contain|include)s? only) (?:the )?(?:inference|test(?:ing)?)\b"
    r"(?: and \w+)?(?: codes?\b| scripts?\b|\W*$)"
    r"|\bonly (?:the )?(?:inference|test(?:ing)?) codes? (?:is|are) (?:\w+ )?"
    r"(?:provided|released|available|included)|\binference-only release"
    r"|\bwe (?:provide|release) (?:the )?(?:inference|test(?:ing)?) codes? only"
    r"|[仅只](?:提供|开源|公开)了?(?:测试|推理)代码"
)
MAY_WITHHOLD = re.compile(rf"{WITHHELD.pattern}|only|[仅只]")
EXTRA = re.compile(
    r"\b(?:more|other|additional|further|larger|smaller|better|new|next (?:version|gen\w*)"
    r"|updated|improved|faster|v\d|(?<!full )version of (?!the train)|your?)\b|更多"
)
CHORE_WORD = (
    r"\b(?:clean\w*|refactor\w*|document\w*|docs|tutorials?|instructions?|details?|readme|support\w*"
    r"|integrat\w*|optimi[sz]e|fix|visual\w*|gradio|colab|comfyui|diffusers|docker|onnx|leaderboard"
    r"|multi-gpu|distributed|examples?|results?)\b"
)
CHORE = re.compile(CHORE_WORD)
DELAY = re.compile(r"\b(?:cleaning|refactoring)\b(?=.{0,60}\bwill (?:release|upload|publish))")
ADDED_CHORE = re.compile(rf"(?:\band|&|\bwith|,) (?:\w+ )?{CHORE_WORD}(?! code| script)")
ADDED_EXTRA = re.compile(r"(?:\band|&) (?:more|other|additional|further) [\w -]{1,30}")
CIRCUMSTANCE = re.compile(r" (?:on|across|using|from) (?:[\w-]+ ){0,3}(?:data|corpus|model)\w*")
CODE_WORD = r"(?:codes?\b|codebase|scripts?|pipelines?|implementations?|recipes?|tool(?:s|kit)\b)"
AND_OTHERS = r"(?:(?:,? and | ?[,/&] ?)[\w-]+){0,3}"
NAMED_CODE = {
    Part.TRAINING: r"(?:pre-?)?train(?:ing)?|fine-?tuning",
    Part.INFERENCE: r"inference|sampling",
    Part.EVALUATION: r"eval(?:uation)?|test(?:ing)?",
}
SUBJECTS = {
    **{
        part: re.compile(
            rf"\b(?:{words}){AND_OTHERS} {CODE_WORD}|{CODE_WORD} (?:for|of|to) (?:[\w,-]+ ){{0,3}}"
            rf"(?:{words})|^\W{{0,9}}(?:release )?(?:{words})"
            rf"(?:\W+(?:com+ing soon|tb[ad]|todo))?\W*$|{chinese}代码"
        )
        for (part, words), chinese in zip(
            NAMED_CODE.items(), ("训练", "推理", "(?:评估|测试)"), strict=True
        )
    },
    Part.REST_OF_CODE: re.compile(
        rf"\b(?:full|complete|entire|whole|remaining|rest of(?: the)?|core) (?:source )?"
        rf"{CODE_WORD}|\b(?:parts|full version) of (?:the|our) (?:\w+ )?code\b"
        r"|\b(?:core|key) modules\b|(?:完整|核心)代码"
    ),
    Part.WEIGHTS: re.compile(
        r"\bweights?\b|check-?points?|\bckpts?\b|trained models?|model zoo|权重|模型"
        r"|(?:\band|&|,|\brelease(?: the| our)?|^\W*(?:the |our )?) ?models?\b(?! code| train)"
    ),
    Part.DATA: re.compile(r"\b(?:data|data-?sets?|corpus)\b|数据集"),
}
DATA_TOOL = re.compile(
    r"\bdata(?:set)?[ -](?:pre|proc|gen|load|coll|cur|conv|aug|const|pipe|download(?! link))"
)
ANY_CODE = re.compile(r"\bcodes?\b|codebase|implementation|代码|源码")
OTHERS_CODE = re.compile(r"\b(?:baselines?|authors|original|they|their)\b")


def subjects(words: str) -> list[Part]:
    words = CIRCUMSTANCE.sub(" elsewhere", ADDED_EXTRA.sub("", words))
    named = [part for part, pattern in SUBJECTS.items() if pattern.search(words)]
    if tool := DATA_TOOL.search(words):  # what follows is the tool's input or output
        words = words[: tool.start()]
        if Part.DATA in named and not SUBJECTS[Part.DATA].search(words):
            named.remove(Part.DATA)
    if all(part in (Part.WEIGHTS, Part.DATA) for part in named) and ANY_CODE.search(words):
        return [Part.CODE, *named]
    return named


def is_minor(words: str) -> bool:
    """Whether the point is an extra or a chore, which a complete release may also have."""
    words = DELAY.sub("", ADDED_EXTRA.sub("", words))
    return bool(EXTRA.search(words) or CHORE.search(ADDED_CHORE.sub("", words)))


def withholds_training(words: str) -> bool:
    names_it = SUBJECTS[Part.TRAINING].search(words) and WITHHELD.search(words)
    return bool(names_it or INFERENCE_ONLY.search(words)) and not OTHERS_CODE.search(words)
