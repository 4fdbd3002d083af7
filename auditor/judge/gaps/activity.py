"""Finds the line that shows that a repository's own source trains a model, or measures results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from auditor.common.text import any_of, printable, shortened
from auditor.judge.gaps import shell
from auditor.judge.gaps.languages.shell import bare
from auditor.judge.gaps.tree import (
    READ_SUFFIXES,
    SHELL_SUFFIXES,
    TRAINER_SETTINGS,
    SourceTree,
    name_of,
)
from auditor.model.source import SourceLine

MAX_SEARCHED = 20_000_000  # characters
LONGEST_LINE = 400
LONGEST_QUOTE = 80
LEAST_SHARE_READ = 0.8
DEEPEST_UNUSED = 3  # folders below the shallowest source file
MAX_LAUNCHERS = 100


class Sign(NamedTuple):
    """A kind of line that shows an activity."""

    cues: tuple[str, ...]  # the line holds one of these; looking for them is quicker than a pattern
    line: re.Pattern[str]
    file: tuple[re.Pattern[str], ...]  # what the same file must also hold


def _sign(cues: str, line: str, *file: str) -> Sign:
    return Sign(tuple(cues.split()), re.compile(any_of(line)), tuple(map(re.compile, file)))


GRADIENT_STEP = _sign(
    ".backward( scaler( backward_and_update forward_backward( "
    "apply_gradients apply_updates .minimize( optimizer.update(",
    r"""
    \.backward\((?!\) +[\w+])  # but not in a sentence
    loss_scaler\(|\.(?:model_backward_and_update|forward_backward)\(
    \.apply_gradients\(|optax\.apply_updates\(
    (?i:optimizer|opt)\w*(?:\(.*\))?\.minimize\(
    optimizer\.update\(\w+, ?grad  # MLX
    """,
    r"\.step\(|loss_scaler\(|backward_and_update|apply_gradients|apply_updates|\.minimize\("
    r"|value_and_grad",
    r"[Ee]poch|[Ll]oader|batch|[Tt]rain",  # over data, and not to optimise one picture
)
TRAINER = _sign(
    ".train( .fit( .fit_generator( .learn( train_detector( train_segmentor( train_pipeline( "
    "train_model( pretrain( .train_loop( trainer.run",
    r"""
    (?i:trainer|runner)\w*(?:\([^()]*\))?\.(?:train|fit|train_loop)\(
    \bsolver\.train\(|\btrainer\.run\w*\(
    \.train\((?:data|cfg)=|^model\.train\($
    (?:model|net|network|agent)\w*\.(?:fit|fit_generator|learn)\((?![)'"]|(?:method|reml|disp)=)
    ^(?:\w+ = )?(?:custom_)?train_(?:detector|segmentor|model|pipeline)\(  # OpenMMLab, BasicSR
    ^pretrain\(  # Megatron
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
# A framework's settings are all the training code that some projects need.
SETTINGS = _sign("do_train", "^do_train: [Tt]rue")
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
EMPTY = r"(?:\w+\.)?(?:zeros|full|empty|list|dict|defaultdict|AverageMeter|Random|default_rng)\w*\("
# `f1` and `map` also name a network's features, so the rest of their line must speak of a score.
A_TENSOR = r"(?i:(?:f1|map)(?!.*(?:score|metric|prec|rec|f1|\btp\b|\bp ?\* ?r\b|\baps?\b|mean)))"
METRIC_NAME = rf"(?<![A-Za-z])(?!{A_TENSOR})(?i:{METRIC})(?:_\w+|\d+)?"
METRIC_CUES = """acc Acc precision recall f1 F1 auc AUC iou IoU mAP dice Dice ndcg psnr PSNR ssim
    fid FID mse MSE mae MAE bleu rouge cider wer ppl perplexity exact_match _rate pearson"""
METRIC_CALL = _sign(
    "_score( accuracy( classification_report( compute_ calculate_ calc_ COCOeval(",
    rf"""
    \b(?:accuracy|f1|roc_auc|average_precision)_score\(|classification_report\(|\bCOCOeval\(
    = accuracy\(
    \b(?:compute|calculate|calc)_(?!iou\()(?i:metrics?|{METRIC})\(
    """,
)
EVALUATOR = _sign(
    "eval .test( .validate( .val( _gpu_test(",
    r"""
    (?i:trainer|runner|evaluator|model)\w*\.(?:test|evaluate|validate|val)\(
    \b(?:single|multi)_gpu_test\(|\bsimple_evaluate\(
    (?:-m |^)lmms?[_-]eval\b|^lm[_-]eval\b
    """,
)
METRIC_SHOWN = _sign(
    METRIC_CUES,
    rf"""(?:print|printf|info|disp|cat)\(f?['"][^'"]{{0,55}}(?<![A-Za-z])(?i:{METRIC})(?![A-Za-z])"""
    r"(?![^{%,]*[{%,] ?args\.).*[{%,]",  # and no setting
)
# These three also match losses and accumulators, so they count only in a file named for evaluation.
METRIC_COMPUTED = _sign(
    f"{METRIC_CUES} correct",
    rf"""
    {METRIC_NAME}['"\]]*(?:, ?\w+)* ?(?:\+?=|<-) ?+(?!{EMPTY})[^=]*[(/]
    correct\w* \+=
    """,
)
EVALUATION_CALL = _sign(  # a browser's `page.evaluate` runs a script
    "eval metric", r"(?<!page\.)\b(?:evaluat|eval_|\w*_metric)\w*\((?!\))"
)
RESULT_SHOWN = _sign(
    "print info",
    r"""(?i:(?:print|info)\(f?['"][^'"]*\b(?:mean|avg|average|overall|final) """
    r"[\w ]*(?:score|error).*[{%,])",
)
EVALUATION = (METRIC_CALL, EVALUATOR, METRIC_SHOWN)
EVALUATION_NAME = re.compile(r"(?i)(?<!retri)eval|(?<![a-z])(?:test|val(?!u)|bench|scor|metric)")
UNIT_TEST = re.compile(r"(?m)^(?:import|from) (?:pytest|unittest)\b")
NO_CODE = re.compile(r"""["\s]*(?:#|%|//|>>>|\.\.\.|echo |def |import |from )|[^`]*`\w""")


def training(tree: SourceTree, used: Sequence[str]) -> SourceLine | None:
    """Where the project's own files train a model, or start a framework that does."""
    paths = _searched(tree, used)
    named = [path for path in paths if TRAINING_NAME.search(name_of(path))]
    settings = [path for path in tree.own if TRAINER_SETTINGS.search(path) and tree.is_live(path)]
    return (
        _first(tree, dict.fromkeys([*named, *paths]), TRAINING)
        or _launch(tree, paths, TRAINING_NAME)
        or _first(tree, settings, [SETTINGS])
    )


def evaluation(tree: SourceTree, used: Sequence[str]) -> SourceLine | None:
    """Where the project's own files measure results, or start a framework that does."""
    paths = _searched(tree, used)
    named = [path for path in paths if EVALUATION_NAME.search(path.removeprefix(tree.folder))]
    return (
        _first(tree, named, EVALUATION)
        or _first(tree, named, (METRIC_COMPUTED, EVALUATION_CALL, RESULT_SHOWN))
        or _first(tree, paths, EVALUATION)
        or _launch(tree, paths, EVALUATION_NAME)
    )


def is_conclusive(tree: SourceTree) -> bool:
    """Whether so much was read that finding no sign means that there is none."""
    own = tree.live_sources
    texts = [tree.text(path) for path in own if tree.was_read(path)]
    is_read = len(texts) >= LEAST_SHARE_READ * len(own) and sum(map(len, texts)) < MAX_SEARCHED
    telling = (path for path in own if TRAINING_NAME.search(path) and path.endswith(READ_SUFFIXES))
    return is_read and all(map(tree.was_read, telling))


def _searched(tree: SourceTree, used: Sequence[str]) -> list[str]:
    """The project's own files: those that its entry scripts use, then others that lie near."""
    deepest = DEEPEST_UNUSED + (tree.sources[0].count("/") if tree.sources else 0)
    near = (path for path in tree.live_sources if path.count("/") <= deepest)
    return list(dict.fromkeys([*(path for path in used if not tree.is_vendored(path)), *near]))


def _launch(tree: SourceTree, paths: Sequence[str], name: re.Pattern[str]) -> SourceLine | None:
    """A command that runs a script of this name in a copied framework or a submodule."""
    scripts = [path for path in paths if path.endswith(SHELL_SUFFIXES)][:MAX_LAUNCHERS]
    for path, command in _commands(tree, scripts):
        for before, word in pairwise(command.words):
            script = f"{word.rpartition('.')[2]}.py" if before == "-m" else name_of(word)
            if script.endswith(".py") and name.search(script):
                copies = tree.named(script)
                if (copies and all(map(tree.is_vendored, copies))) or tree.is_behind_a_link(word):
                    return _cited(path, command.line, " ".join(bare(command.words)))
    return None


def _commands(tree: SourceTree, scripts: Iterable[str]) -> Iterator[tuple[str, shell.Command]]:
    for path in scripts:
        yield from ((path, command) for command in shell.script_commands(tree.text(path)))
    for block in shell.readme_blocks(tree.readme):
        yield from ((tree.readme_path or "", command) for command in block.commands)


def _first(tree: SourceTree, paths: Iterable[str], signs: Sequence[Sign]) -> SourceLine | None:
    size = 0
    for path in paths:
        text = tree.text(path)
        if (size := size + len(text)) > MAX_SEARCHED:
            break
        is_on_one_line = path.endswith(".ipynb") and "\n" not in text.strip()
        if is_on_one_line:
            text = re.sub(r'\\n(?:", ?")?|"source": ?\[?"|"\]?, ?"', "\n", text)
        for sign in signs:
            if (found := _line_with(sign, path, text)) and not UNIT_TEST.search(text):
                return replace(found, line=1) if is_on_one_line else found
    return None


def _cited(path: str, number: int, line: str) -> SourceLine:
    if path.endswith(".ipynb"):
        line = line.rstrip(",").strip('"').removesuffix("\\n").replace('\\"', '"')
    return SourceLine(
        path, number, shortened(printable(" ".join(line.strip(" \\").split())), LONGEST_QUOTE)
    )


def _line_with(sign: Sign, path: str, text: str) -> SourceLine | None:
    for cue in sign.cues:
        at = text.find(cue)
        while at >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
            end = len(text) if end < 0 else end
            line = text[start:end].strip() if end - start < LONGEST_LINE else ""
            line = line.partition(" #")[0]
            found = None if NO_CODE.match(line) else sign.line.search(line)
            if found and not (path.endswith(".py") and _is_quoted_call(found)):
                is_borne_out = all(pattern.search(text) for pattern in sign.file)
                return _cited(path, text.count("\n", 0, start) + 1, line) if is_borne_out else None
            at = text.find(cue, end)
    return None


def _is_quoted_call(found: re.Match[str]) -> bool:
    """Whether a call stands inside a string, as in a message. A command may well stand in one."""
    before = found.string[: found.start()]
    is_quoted = "{" not in before and any(before.count(quote) % 2 for quote in "'\"")
    return is_quoted and found[0].endswith("(")
