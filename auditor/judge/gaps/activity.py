"""Finds the line that shows that a repository's own source trains a model, or measures results."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.common.text import any_of, printable, shortened
from auditor.judge.gaps.entries import is_live
from auditor.judge.gaps.tree import READ_SUFFIXES, SHELL_SUFFIXES, SourceTree, name_of
from auditor.model.source import SourceLine

MAX_SEARCHED = 20_000_000  # characters
LONGEST_LINE = 400
LONGEST_QUOTE = 80
LEAST_SHARE_READ = 0.8


class Sign(NamedTuple):
    """A kind of line that shows an activity."""

    cues: tuple[str, ...]  # the line holds one of these; looking for them is quicker than a pattern
    line: re.Pattern[str]
    file: re.Pattern[str] | None = None  # what the same file must also hold


def _sign(cues: str, line: str, file: str = "") -> Sign:
    return Sign(tuple(cues.split()), re.compile(any_of(line)), re.compile(file) if file else None)


OVER_DATA = r"[Ee]poch|[Ll]oader|batch|[Tt]rain"
GRADIENT_STEP = _sign(
    ".backward( scaler( backward_and_update apply_gradients apply_updates .minimize(",
    r"""
    (?<!def )\b\w[\w)\]]*\.backward\(|\)\.backward\(
    loss_scaler\(|\.model_backward_and_update\(
    \.apply_gradients\(|optax\.apply_updates\(
    (?i:optimizer|opt)\S*\.minimize\(
    """,
    r"\.step\(|loss_scaler\(|backward_and_update|apply_gradients|apply_updates|\.minimize\(",
)
TRAINER = _sign(
    ".train( .fit( .fit_generator( .learn( train_detector( train_segmentor( train_model( "
    "train_pipeline( run_exp( .train_loop( .run_loop(",
    r"""
    (?i:trainer|runner|solver)\w*(?:\([^()]*\))?\.(?:train|fit|train_loop)\(
    \.train\((?:data|cfg)=
    (?:model|net|network|agent)\w*\.(?:fit|fit_generator|learn)\(
    (?<!def )\btrain_(?:detector|segmentor|pipeline)\(
    """,
)
CLASSICAL_FIT = _sign(
    ".fit( .train(",
    r"""
    (?<!scaler)(?<!encoder)(?<!pca)(?<!vectorizer)\.fit\(\w*(?:[Xx]_?tr|train)\w*[^,]*, ?\w
    \b(?:xgb|lgb|xgboost|lightgbm)\.train\(
    """,
)
OTHER_LANGUAGES = _sign(
    "train Train fit update! randomForest( glmnet( :backward(",
    r"""
    \b(?:trainNetwork|trainnet|dlfeval|fitc(?:svm|ecoc|ensemble|tree|net)|TreeBagger)\(  # MATLAB
    \b(?:caret::train|xgb\.train|randomForest|cv\.glmnet)\(|<- ?train\(|%>% ?fit\(  # R
    \b(?:Flux|Optimisers|Lux)\.(?:Optimise\.)?(?:train|update)!\(  # Julia
    \w:backward\(  # Torch
    """,
)
LAUNCHER = _sign(
    "train main_ppo main_dapo swift tune axolotl",
    r"""
    llamafactory-cli train|\bxtuner train|\baxolotl(?:\.cli\.| )train
    \bverl\.trainer\.(?:main_ppo|\w*sft_trainer|main\b)|\.main_dapo
    \bopenrlhf\.cli\.train_
    \bswift (?:sft|rlhf|pt)\b
    \b(?:fairseq|fairseq-hydra|ns|lerobot)-train\b|\bnnUNet(?:v2)?_train\b
    \b(?:yolo (?:\w+ )?|mim )train\b
    """,
)
TRAINING = (GRADIENT_STEP, TRAINER, LAUNCHER, CLASSICAL_FIT, OTHER_LANGUAGES)
TRAINING_NAME = re.compile(
    r"(?i)(?<!pre)train|pretrain(?!ed)|fine_?-?tun|(?<![a-z])(?:sft|dpo|grpo|ppo)"
)

METRIC = any_of(r"""
    acc|accuracy|precision|recall|f1|auc|auroc|m?iou|m?ap|dice|ndcg|mrr
    psnr|ssim|lpips|fid|r?mse|mae|epe|chamfer
    bleu|rouge|meteor|cider|wer|perplexity|ppl|exact_match|pass_at_k
    success_rate|win_rate|spearmanr?|pearsonr?
""")
MEASURE = _sign(
    "acc Acc precision recall f1 F1 auc AUC iou IoU mAP dice Dice ndcg psnr PSNR ssim fid FID mse "
    "MSE mae MAE bleu rouge cider wer ppl perplexity exact_match _rate pearson metric Metric",
    rf"""
    (?<![A-Za-z])(?i:{METRIC})(?:_\w+|\d+)?['"\]]*(?:, ?\w+)* ?(?:\+?=|<-) ?(?!=)[^=]*[(/]
    (?<!def )\b(?:accuracy|f1|roc_auc|average_precision)_score\(|classification_report\(
    (?<!def )\b(?:compute|calculate|calc|get|eval)_\w*(?:metrics?|{METRIC})\(
    (?:print|info|disp|cat)\(.*(?<![A-Za-z])(?i:{METRIC})(?![A-Za-z]).*[{{%,]
    """,
)
EVALUATOR = _sign(
    "eval .test( .validate( .val( _gpu_test(",
    r"""
    (?i:trainer|runner|evaluator|model)\w*\.(?:test|evaluate|validate|val)\(
    \b(?:single|multi)_gpu_test\(|\bCOCOeval\(|\bsimple_evaluate\(
    (?<!def )\bevaluate\w*\((?!\))
    (?:-m |^)lmms?[_-]eval\b
    """,
)
EVALUATION = (MEASURE, EVALUATOR)
EVALUATION_NAME = re.compile(r"(?i)(?<!retri)eval|(?<![a-z])(?:test|val|bench|scor|metric)")
UNIT_TEST = re.compile(r"(?m)^(?:import|from) (?:pytest|unittest)\b")
IS_PROGRAM = re.compile(r"__main__|parse_args\(")
NO_CODE = re.compile(r"""["\s]*(?:#|%|--|//|>>>|\.\.\.|echo |def |import |from )""")


def training(tree: SourceTree, used: Sequence[str]) -> SourceLine | None:
    return _first(tree, _candidates(tree, used, TRAINING_NAME), TRAINING)


def evaluation(tree: SourceTree, used: Sequence[str]) -> SourceLine | None:
    paths = (it for it in _candidates(tree, used, EVALUATION_NAME) if not re.search("(?i)loss", it))
    return _first(tree, paths, EVALUATION)


def is_conclusive(tree: SourceTree) -> bool:
    """Whether so much was read that finding no sign means that there is none."""
    own = [path for path in tree.sources if is_live(tree, path)]
    texts = [text for path in own if (text := tree.text(path)) is not None]
    is_read = len(texts) >= LEAST_SHARE_READ * len(own) and sum(map(len, texts)) < MAX_SEARCHED
    return is_read and all(
        tree.text(it) is not None
        for it in own
        if TRAINING_NAME.search(it) and it.endswith(READ_SUFFIXES)
    )


def _candidates(tree: SourceTree, used: Sequence[str], name: re.Pattern[str]) -> Iterator[str]:
    """The files to search, the most telling first.

    Another project's code counts only where the README's commands run it.
    """
    is_used = set(used)
    own = [it for it in tree.sources if it not in is_used and is_live(tree, it)]
    own_used = [it for it in used if not tree.is_vendored(it)]
    borrowed = [it for it in used if tree.is_vendored(it)]
    for paths in (own_used, own):
        yield from (path for path in paths if name.search(name_of(path)))
    yield from own_used
    yield from (path for path in borrowed if name.search(name_of(path)))
    yield from own
    if tree.readme_path:
        yield from ()


def _first(tree: SourceTree, paths: Iterator[str], signs: Sequence[Sign]) -> SourceLine | None:
    searched: set[str] = set()
    size = 0
    for path in paths:
        text = tree.text(path)
        if not text or path in searched:
            continue
        searched.add(path)
        if (size := size + len(text)) > MAX_SEARCHED:
            break
        for sign in signs:
            if (found := _line_with(sign, path, text)) and not UNIT_TEST.search(text):
                return found
    return None


def _line_with(sign: Sign, path: str, text: str) -> SourceLine | None:
    for cue in sign.cues:
        at = text.find(cue)
        while at >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
            end = len(text) if end < 0 else end
            line = text[start:end].strip() if end - start < LONGEST_LINE else ""
            if sign.line.search(line) and not NO_CODE.match(line):
                if sign.file and not sign.file.search(text):
                    return None
                if path.endswith(".ipynb"):
                    line = line.rstrip(",").strip('"').removesuffix("\\n").replace('\\"', '"')
                quote = shortened(printable(line.strip(" \\")), LONGEST_QUOTE)
                return SourceLine(path, text.count("\n", 0, start) + 1, quote)
            at = text.find(cue, end)
    return None
