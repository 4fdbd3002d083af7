import pytest

from auditor.hosts.base import MAX_FILES_KEPT, readme_in, tree_of
from auditor.model import File


def test_a_heap_of_images_crowds_out_no_code():
    files = [File(f"images/{n}.png") for n in range(MAX_FILES_KEPT)] + [File("src/a/b/run.py")]
    tree = tree_of(files, complete=True)
    assert (len(tree.files), tree.complete) == (MAX_FILES_KEPT, False)
    assert tree.files[-1].path == "src/a/b/run.py"
    assert tree_of(reversed(files), complete=True) == tree


@pytest.mark.parametrize(
    ("paths", "readme"),
    [
        ("README_zh.md README.md README", "README.md"),
        ("readme.pdf ReadMe.txt", "ReadMe.txt"),
        ("src/README.md docs/README.md", "docs/README.md"),
        ("readme/logo.svg src/README.md", None),
    ],
)
def test_which_file_is_the_readme(paths, readme):
    assert readme_in(tree_of(map(File, paths.split()), complete=True)) == readme
