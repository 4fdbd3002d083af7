"""Tells which of a command's options a script's `argparse` parser would refuse."""

import ast
import re

from auditor.common.text import any_of
from auditor.judge.gaps.languages.python_syntax import parsed
from auditor.judge.gaps.tree import SourceTree

TAKES_OTHERS = re.compile(
    any_of(r"""
        parse_known|REMAINDER|parents ?=|prefix_chars|sys\.argv
        add_argument\b(?!\()  # under another name
        def add_argument|[a-z_]ArgumentParser|class \w*Parser\b
        import (?:fire|hydra|absl)|from absl|configargparse|jsonargparse
    """)
)
IMPORTS_A_PARSER = re.compile(
    r"(?m)^(?:from ([\w.]++) import [\w, ]{0,200}?(?:pars|args|opts?\b)"
    r"|import (?!argparse)(\w*(?:parser|args|opts|options))$)"
)
MAKES_A_PARSER = re.compile(r"ArgumentParser|add_parser|add_subparsers|add_\w+_group")


def with_parser(tree: SourceTree, script: str) -> str:
    """The script's text, joined to that of the module from which it takes its parser, if any."""
    text = tree.text(script)
    if "ArgumentParser" not in text and (
        modules := set(map("".join, IMPORTS_A_PARSER.findall(text)))
    ):
        files = [
            file for name in modules for file in tree.ending_in(f"{name.replace('.', '/')}.py")
        ]
        if len(files) == len(modules) == 1:
            return f"{text}\n{tree.text(files[0])}"
    return text


def accepted(text: str) -> frozenset[str] | None:
    """The long options of a script, or None unless the script shows all that it takes."""
    if "parse_args()" not in text or "ArgumentParser(" not in text or TAKES_OTHERS.search(text):
        return None
    if not (module := parsed(text)):
        return None
    options, functions, parsers, parsing = {"--help"}, set(), set(), set()
    meetings = []  # of a function and a variable, which it is given or to which it gives its result
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            functions.add(node.name)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
            if MAKES_A_PARSER.fullmatch(_name(node.value)):
                parsers.add(_name(node.targets[0]))
            else:
                meetings.append((_name(node.value), _name(node.targets[0])))
        elif not isinstance(node, ast.Call):
            continue
        elif _name(node) == "add_argument":
            names = [name.value for name in node.args if isinstance(name, ast.Constant)]
            if len(names) < len(node.args) or not names:
                return None
            options.update(map(str, names))
        elif _name(node) == "parse_args" and isinstance(node.func, ast.Attribute):
            parsing.add(_name(node.func.value))
        else:
            values = [*node.args, *(word.value for word in node.keywords)]
            meetings += [(_name(node), _name(value)) for value in values]
    is_shared = any(name in parsers and function not in functions for function, name in meetings)
    if is_shared or not parsing <= parsers | functions:
        return None  # another file may add options
    if "BooleanOptionalAction" in text:
        options |= {f"--no-{option[2:]}" for option in options}
    return frozenset(options)


def is_refused(option: str, options: frozenset[str]) -> bool:
    """`argparse` also takes the beginning of an option."""
    return not any(known.startswith(option) for known in options)


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Call(func):
            return _name(func)
    return ""
