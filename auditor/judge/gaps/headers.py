"""Tells whether a header that is not in the repository is the project's own, or a library's."""

import re
from functools import cached_property

from auditor.common.filetypes import C_SUFFIXES, COMPILED_SUFFIXES
from auditor.common.text import any_of
from auditor.judge.gaps.excuses import FETCHED
from auditor.judge.gaps.tree import BUILD_FILE, LONGEST_TEXT, SourceTree, folder_of, name_of

# Headers that come with a compiler or a common library, and that have no folder in their name.
INSTALLED = re.compile(
    any_of(r"""
        std\w*|(?:assert|c?type|errno|fenv|float|inttypes|limits|locale|math|complex|signal)
        strings?|time|wchar|setjmp|malloc|memory|unistd|fcntl|getopt|dirent|dlfcn|sched|libgen
        pthread|semaphore|termios|execinfo|windows|conio|io|direct|process|tchar|\w*intrin|arm_\w+
        omp|mpi|numa(?:if)?|papi|cilk\w*|tbb|mkl\w*|\w*blas\w*|\w*lapack\w*|fftw3?|gmp\w*|mpfr
        cu(?:da|dnn|fft|rand|sparse|solver|tensor|complex|pti|til|b\b)\w*|(?:nv|hip|roc|nccl|npp)\w*
        (?:optix|petsc|slepc|gsl|vtk|itk|sqlite|imgui|stb|sdl)\w*|gl(?:ut?|ew|ad|fw3)?
        (?:device|driver|vector|math|host|texture|surface|sm|helper|cooperative|builtin)_\w+|mma
        python|mex|matrix|mat|r|rcpp\w*|rmath|rinternals|jni|arduino|thc?|cv|highgui
        \w*metis|cholmod|umfpack|hdf5|h5\w+|netcdf|zlib|zstd|lz4|png|jpeglib|tiffio|z3\+*|gurobi.*
        \w*(?:config|version|export|generated)\w*
    """),
    re.IGNORECASE,
)
BRINGS_LIBRARIES = re.compile(r"(?i)FetchContent|ExternalProject|CPMAdd|conan|vcpkg")
# A library that is linked, looked for or installed, and a folder that is searched for headers.
LIBRARY = re.compile(
    r"(?i)(?:\s-l|\blib|find_(?:package|library|path) ?\( ?|\$[({])([a-z][a-z\d]*+)"
)
SEARCHED_FOLDERS = re.compile(
    r"(?i)\s-I ?(\S++)|(?:include_directories|add_subdirectory) ?\(([^()]*+)"
)


class Headers:
    def __init__(self, tree: SourceTree, cloned: set[str]) -> None:
        self._tree, self._cloned = tree, cloned

    def is_own(self, path: str) -> bool:
        """A header in a folder of the project's headers is, and so is one with its source here.

        Any other is too, if nothing could bring it or make it.
        """
        tree, (stem, *suffixes) = self._tree, name_of(path).split(".")
        if len(suffixes) != 1 or not path.endswith(C_SUFFIXES) or INSTALLED.fullmatch(stem):
            return False  # two suffixes mark what a tool writes, as in `wire.pb.h`
        others = self._suffixes_by_stem.get(stem, set())
        if others - {*C_SUFFIXES, ".py", ".md", ".o", ""}:
            return False  # it may be made from that file
        if folder := folder_of(path).lstrip("./"):
            return not self._header_folders.isdisjoint(tree.ending_in(folder))
        if not others.isdisjoint(COMPILED_SUFFIXES):
            return True
        is_of_a_library = re.split(r"[_-]", stem)[0].lower() in self._libraries
        is_explained = name_of(path) in tree.readme and FETCHED.search(tree.readme)
        return not (is_of_a_library or is_explained or self._searches_unseen_code)

    @cached_property
    def build_text(self) -> str:
        """All that the build files say."""
        paths = (path for path in self._tree.own if BUILD_FILE.fullmatch(name_of(path)))
        return "\n".join(self._tree.text(path) for path in paths)[:LONGEST_TEXT]

    @cached_property
    def _suffixes_by_stem(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for path in self._tree.files:
            stem, dot, suffix = name_of(path).partition(".")
            index.setdefault(stem, set()).add(dot + suffix)
        return index

    @cached_property
    def _header_folders(self) -> set[str]:
        own = (path for path in self._tree.sources if not self._tree.is_vendored(path))
        return {folder_of(path) for path in own if path.endswith(C_SUFFIXES)}

    @cached_property
    def _searches_unseen_code(self) -> bool:
        """Whether headers may come from a submodule, or from what is cloned or downloaded."""
        searched = " ".join(map("".join, SEARCHED_FOLDERS.findall(self.build_text)))
        has_submodule = any(name_of(path) in searched for path in self._tree.submodules)
        return bool(has_submodule or self._cloned or BRINGS_LIBRARIES.search(self.build_text))

    @cached_property
    def _libraries(self) -> set[str]:
        names = LIBRARY.findall(f"{self._tree.readme}\n{self.build_text}")
        return {name.lower() for name in names} - self._tree.own_names
