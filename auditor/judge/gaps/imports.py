"""The resolver's part for Python's imports: which files one loads, and which modules it lacks."""

import re
from collections.abc import Iterator, Sequence, Set

from auditor.judge.gaps.dependencies.declared import Declared, is_well_known
from auditor.judge.gaps.dependencies.packages import STANDARD
from auditor.judge.gaps.excuses import is_an_overlay
from auditor.judge.gaps.modules import Modules
from auditor.judge.gaps.references import Fault, Place, Reference, Unresolved
from auditor.judge.gaps.tree import SourceTree, folder_of, folders_above, joined, name_of

MAX_ABSENT = 200  # that are looked into
BINDS_ANYTHING = re.compile(
    r"import \*|__getattr__|globals\(\)|sys\.modules|__path__|exec\(|setattr|locals\(\)"
)
OF_A_KERNEL = ("IPython", "ipykernel", "traitlets")  # whoever runs a notebook has them
LISTS_ITS_FOLDER = re.compile(r"\b(?:listdir|scandir|iter_modules)\(")
ENDING = re.compile(r"""endswith\(['"](\w*\.py)""")


class ImportResolver:
    def __init__(
        self, tree: SourceTree, cloned: Set[str], chosen: Set[str], declared: Declared
    ) -> None:
        self.tree = tree
        self._chosen = chosen
        self._plug_ins: dict[str, list[str]] = {}
        self._modules = Modules(tree, cloned, declared)
        self._declared = declared
        self._foreign: set[str] = set()
        self._absent: set[str] = set()

    def resolve(self, reference: Reference, place: Place) -> tuple[list[str], list[Unresolved]]:
        """The files that the import loads, and the project's own modules that it cannot."""
        file, module = place.file, reference.name.lstrip(".")
        level, parts = len(reference.name) - len(module), module.split(".") if module else []
        if len(self._absent) >= MAX_ABSENT or (not level and parts[0] in STANDARD):
            return [], []
        if reference.choice and not self._is_offered(reference.choice):
            return [], []
        starts = list(folders_above(file))[level - 1 : level] if level else self._search_path(place)
        stems = [joined(start, "/".join(parts)) for start in starts]
        for start, stem in zip(starts, stems, strict=True):
            if f"{stem}.py" in self.tree.files or self._modules.is_package(stem):
                unresolved: list[Unresolved] = []
                for name in self._absent_from(stem, reference, file):
                    written = reference.name + (f".{name}" if parts else name)
                    member = reference._replace(name=written)
                    unresolved += self._unresolved(member, file, [joined(stem, name)])
                unresolved += self._undefined(stem, reference, place)
                return list(self._loaded(start, parts, reference.members)), unresolved
        if level:
            is_own = bool(starts) and not (file == place.entry and is_an_overlay(self.tree, file))
        else:
            is_own = self._modules.is_own(module, file, place.entry, starts)
        if not is_own:
            return (
                ([], []) if level else (self._elsewhere(module), self.undeclared(reference, place))
            )
        # Where its package is at hand, only that place says how the module might come.
        package = "".join(parts[:1])
        homes = (start for start in starts if self._modules.is_package(joined(start, package)))
        likely = [joined(home, "/".join(parts)) for home in homes]
        return [], list(self._unresolved(reference, file, stems, likely))

    def undeclared(self, reference: Reference, place: Place) -> list[Unresolved]:
        """Each package once, where it is first imported."""
        module = reference.name.partition(".")[0]
        if module in OF_A_KERNEL and place.entry.endswith(".ipynb"):
            return []
        if reference.choice:
            return []  # whoever makes that choice may be expected to install its package
        if module in self._foreign or module in STANDARD or len(self._foreign) >= MAX_ABSENT:
            return []
        self._foreign.add(module)
        package = self._declared.lacking(module, place.file)
        if not package or not self._modules.is_foreign(reference.name, place.file, place.entry):
            return []
        named, listing = reference._replace(name=module), self._declared.list_for(place.file)
        return [Unresolved(named, place.file, fault=Fault.UNDECLARED, add=package, edit=listing)]

    def _elsewhere(self, module: str) -> list[str]:
        """The one file that the module can be, once the search path leads there."""
        files = self.tree.ending_in(f"{module.replace('.', '/')}.py")
        top = module.partition(".")[0]
        if len(files) != 1 or is_well_known(top) or self._modules.is_installed(top):
            return []
        return [] if self.tree.is_vendored(files[0]) else files

    def _undefined(self, stem: str, reference: Reference, place: Place) -> list[Unresolved]:
        """The first name in `from module import name` that the module's text does not hold.

        Another of the imported names must be there. That shows that this file is the one meant,
        and no namesake or form for the reader to fill in.
        """
        tree, path, top = self.tree, f"{stem}.py", reference.name.partition(".")[0]
        text = tree.text(path) if reference.members and stem not in tree.folders else ""
        if not any(name in text for name in reference.members):
            return []
        absent = [name for name in reference.members if name != "*" and name not in text]
        if not absent or BINDS_ANYTHING.search(text) or f"{stem} {absent[0]}" in self._absent:
            return []
        tail = reference.name.replace(".", "/")
        is_ambiguous = top and len(tree.ending_in(f"{tail}.py") + tree.ending_in(tail)) > 1
        if is_ambiguous or is_well_known(top) or (top and self._modules.is_installed(top)):
            return []
        if self._modules.may_appear(stem) or (top and self._declared.clones_code):
            return []
        self._absent.add(f"{stem} {absent[0]}")
        return [
            Unresolved(
                reference._replace(name=absent[0]), place.file, fault=Fault.UNDEFINED, edit=path
            )
        ]

    def _search_path(self, place: Place) -> list[str]:
        """The folders in which an absolute import may begin."""
        roots = list(folders_above(place.entry))
        below = (f"{root}/src".lstrip("/") for root in roots)
        return [*roots, *(src for src in below if src in self.tree.folders), folder_of(place.file)]

    def _loaded(self, start: str, parts: list[str], names: tuple[str, ...]) -> Iterator[str]:
        stems = [joined(start, "/".join(parts[:n])) for n in range(1, len(parts) + 1)] or [start]
        for stem in [*stems, *(joined(stems[-1], name) for name in names)]:
            files = (joined(stem, "__init__.py"), f"{stem}.py")
            yield from [path for path in files if path in self.tree.files][:1]
            yield from self._loaded_by_name(stem)

    def _is_offered(self, choice: str) -> bool:
        named = rf"(?i)(?<![a-z\d]){re.escape(choice)}(?![a-z\d])"
        return choice in self._chosen or bool(re.search(named, self.tree.readme))

    def _loaded_by_name(self, package: str) -> list[str]:
        """The modules that a package loads with `import_module`: all, or those that are chosen."""
        if package not in self._plug_ins:
            text = self.tree.text(joined(package, "__init__.py"))
            found = []
            if "import_module(" in text and "except" not in text:
                ending = "".join(ENDING.findall(text)[:1]) or ".py"
                inside = (path for path in self.tree.sources if folder_of(path) == package)
                found = [path for path in inside if path.endswith(ending)]
                if not LISTS_ITS_FOLDER.search(text):
                    found = [path for path in found if self._is_chosen(name_of(path)[:-3])]
            self._plug_ins[package] = found
        return self._plug_ins[package]

    def _is_chosen(self, module: str) -> bool:
        """`--model tide` chooses `tide` or `tide_model`."""
        return module in self._chosen or module.rsplit("_", 1)[0] in self._chosen

    def _absent_from(self, package: str, reference: Reference, file: str) -> Iterator[str]:
        """The names in `from package import name` that are neither modules nor symbols of it."""
        tree, init = self.tree, joined(package, "__init__.py")
        text, is_unread = tree.text(init), init in tree.files and not tree.was_read(init)
        if is_unread or tree.named(f"{name_of(package)}.py") or BINDS_ANYTHING.search(text):
            return
        top = reference.name.partition(".")[0]  # empty for a relative import
        if top and (self._modules.is_installed(top) or len(tree.named(top)) > 1):
            return
        for name in filter(str.islower, reference.members):
            stem = joined(package, name)
            if f"{stem}.py" in tree.files or stem in tree.folders:
                continue
            defined = rf"(?m)(?:def|class|as) {name}\b|^{name} ?[=:]"
            is_bound = re.search(defined if file == init else rf"\b{name}\b", text)
            if not is_bound and not re.search(rf"(?<![\w.]){name}\(", tree.text(file)):
                yield name

    def _unresolved(
        self, reference: Reference, file: str, stems: list[str], likely: Sequence[str] = ()
    ) -> Iterator[Unresolved]:
        """Each absent module once, unless setting up brings it."""
        key = likely[0] if likely else stems[0] if reference.name[0] == "." else reference.name
        if key in self._absent or len(self._absent) >= MAX_ABSENT:
            return
        self._absent.add(key)
        if any(self._modules.may_appear(stem) for stem in likely or stems):
            return
        untracked, namesake = self._modules.withheld(stems), self._modules.meant(stems)
        path = f"{(likely or stems)[0]}.py"
        yield Unresolved(reference, file, untracked, namesake=namesake, add=path)
