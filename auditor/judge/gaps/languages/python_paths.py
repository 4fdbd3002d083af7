"""Finds the paths that Python code spells out, and that nothing but an edit would replace."""

import ast
import re
from collections.abc import Iterator, Sequence

from auditor.common.text import any_of
from auditor.judge.gaps.languages.calls import STRING_OR_COMMENT
from auditor.judge.gaps.paths import LOCAL_ROOT
from auditor.judge.gaps.references import Reference, ReferenceKind

READS = re.compile(
    any_of(r"""
        open|imread|listdir|from_?file|load_from_disk
        Config|merge_from_file|load_(?:config|yaml|json)
        load|loadtxt|loadmat|genfromtxt|read_\w+
    """)
)
# Calls that offer a path as a default, only show it, or do not mind if it is absent.
HARMLESS = re.compile(
    any_of(r"""
        add_argument|add_option|option|Option|Argument|[fF]ield|DEFINE_\w+|set_defaults
        get|getenv|getattr|setdefault|pop
        print|info|debug|warning|error|write
        append|insert|extend|addsitedir
        exists|isdir|isfile|startswith|replace|split|sub|mount|route|post
    """)
)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
QUOTED_LOCAL = re.compile(rf"""['"]{LOCAL_ROOT}""")


def references(module: ast.Module, text: str, is_entry: bool) -> Iterator[Reference]:
    """Of a module that is only imported, only the paths on the authors' machine."""
    if not (is_entry or QUOTED_LOCAL.search(text)):
        return
    bodies = {
        node.name: _run_by_a_call(node) for node in module.body if isinstance(node, DEFINITIONS)
    }
    waiting: list[tuple[Sequence[ast.stmt], bool]] = [(module.body, is_entry)]
    while waiting:
        body, is_sure = waiting.pop()
        for statement, always in _statements(body, is_entry, is_sure):
            for value in _values(statement, text, is_entry):
                if isinstance(value, Reference):
                    yield value if always else value._replace(kind=ReferenceKind.PATH)
                elif value in bodies:
                    waiting.append((bodies.pop(value), always))
    for name, body in () if is_entry else bodies.items():
        for statement, _ in _statements(body, is_entry, always=False):
            paths = (
                value for value in _values(statement, text, True) if isinstance(value, Reference)
            )
            yield from (path._replace(kind=ReferenceKind.PATH, within=name) for path in paths)


def _run_by_a_call(node: ast.FunctionDef | ast.ClassDef) -> Sequence[ast.stmt]:
    if isinstance(node, ast.FunctionDef):
        return node.body
    methods = (method for method in node.body if isinstance(method, ast.FunctionDef))
    return next((method.body for method in methods if method.name == "__init__"), [])


def _statements(
    body: Sequence[ast.stmt], is_entry: bool, always: bool
) -> Iterator[tuple[ast.AST, bool]]:
    """What runs, and whether always: a branch for one dataset or mode runs for some readers."""
    for node in body:
        match node:
            case ast.Assign() | ast.AnnAssign() | ast.Expr() | ast.Return():
                yield node, always
            case ast.With():
                yield from ((item.context_expr, always) for item in node.items)
                yield from _statements(node.body, is_entry, always)
            case ast.For():
                yield node.iter, always
                yield from _statements(node.body, is_entry, always)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                yield from _statements(node.body if is_entry else [], is_entry, always)
            case ast.If(test=ast.Compare(ops=[ast.Eq() | ast.In()]) as test) if _is_a_choice(test):
                yield from _statements(node.body, is_entry, always=False)
                further = [branch for branch in node.orelse if isinstance(branch, ast.If)]
                yield from _statements(further, is_entry, always=False)


def _is_a_choice(test: ast.Compare) -> bool:
    """Whether it compares with a word, as in `dataset == "kitti"`, but not to tell the machine."""
    words = (node.value for node in ast.walk(test) if isinstance(node, ast.Constant))
    is_worded = any(isinstance(word, str) and word for word in words)
    return is_worded and not re.search(
        r"(?i)host|user|platform|system|environ|os\.", ast.unparse(test)
    )


def _values(statement: ast.AST, text: str, is_entry: bool) -> Iterator[Reference | str]:
    """The paths in a statement, and the names of the functions that it calls."""
    variable = ""
    match statement:
        case ast.Assign(targets=[ast.Name(id=variable)]) | ast.AnnAssign(ast.Name(id=variable)):
            pass
        case ast.Assign(targets=[ast.Subscript()]) | ast.Expr(ast.Constant()):
            return  # an environment variable, or a docstring
        case ast.Assign(targets=[ast.Attribute(ast.Name("args"))]):
            pass  # it overwrites what the reader passed
        case ast.Assign(targets=[ast.Attribute()]) if not is_entry:
            return  # the default of a setting
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                if HARMLESS.fullmatch(name):
                    continue
                if isinstance(node.func, ast.Name):
                    yield name
                if path := _path_read(node, name):
                    yield Reference(ReferenceKind.INPUT, path, node.lineno)
                    continue
                waiting += [node.func, *node.args, *(word.value for word in node.keywords)][::-1]
            case ast.Constant(str(path)) | ast.JoinedStr([ast.Constant(str(path)), *_]):
                if re.match(LOCAL_ROOT, path) and _is_used(variable, text, is_entry):
                    names = (variable,) if variable else ()
                    yield Reference(ReferenceKind.PATH, path, node.lineno, names)
            case ast.Dict() if not is_entry:
                pass  # a table, of which the program may need no row
            case ast.BinOp():
                waiting.append(node.left)  # what stands on the right is only the end of a path
            case ast.IfExp() | ast.BoolOp() | ast.Lambda() | ast.JoinedStr() | ast.Name():
                pass
            case _:
                waiting += list(ast.iter_child_nodes(node))[::-1]


def _path_read(call: ast.Call, name: str) -> str | None:
    match call.args:
        case [ast.Constant(str(path)), *rest] if READS.fullmatch(name):
            modes = [*rest[:1], *(word.value for word in call.keywords if word.arg == "mode")]
            is_read = name != "open" or all(
                isinstance(mode, ast.Constant) and str(mode.value).startswith("r") for mode in modes
            )
            return path if is_read else None
    return None


def _is_used(variable: str, text: str, is_local: bool) -> bool:
    """Whether no option overrides the value, and it is read: here, or by those who import it."""
    if not variable:
        return True
    name = re.escape(variable)
    is_default = re.search(rf"default ?= ?(?:str\()?{name}\b|\b{name} ?= ?(?:args|opt|sys\.)", text)
    code = STRING_OR_COMMENT.sub(
        lambda found: found[0] if f"{{{variable}" in found[0] else "", text
    )
    is_read = re.search(rf"(?<![\w.]){name}\b(?! *=[^=])", code)
    return bool(is_read or not is_local) and not is_default and "default" not in variable.lower()
