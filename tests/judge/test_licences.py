import pytest

from auditor.judge import licence
from auditor.model import Tree
from tests.judge.made import seen


@pytest.mark.parametrize(
    ("named", "spdx"),
    [
        ("apache-2.0", "Apache-2.0"),
        ("cc-by-nc-sa-4.0", "CC-BY-NC-SA-4.0"),
        ("cc-zero", "CC0-1.0"),
        ("gpl-3.0-or-later", "GPL-3.0-or-later"),
        ("llama3.1", "llama3.1"),
    ],
)
def test_a_services_name_becomes_spdx(named, spdx):
    assert licence(seen(license=named)) == spdx


@pytest.mark.parametrize("path", ["LICENCE.txt", "COPYING", "MODEL_LICENSE", "LICENSES/MIT.txt"])
def test_a_licence_file_that_is_not_identified(path):
    assert licence(seen({path: 900})) == "NOASSERTION"


@pytest.mark.parametrize("path", ["license.py", "license_plates.txt", "third_party/clip/LICENSE"])
def test_no_licence(path):
    assert licence(seen({path: 900})) is None


def test_a_folder_has_its_repositorys_licence():
    assert licence(seen(tree=Tree((), root_names=("LICENSE",)))) == "NOASSERTION"


@pytest.mark.parametrize(
    ("named", "spdx"),
    [
        ("https://creativecommons.org/publicdomain/zero/1.0/", "CC0-1.0"),
        ("https://creativecommons.org/licenses/by-nc/4.0/", "CC-BY-NC-4.0"),
        ("https://spdx.org/licenses/CC0-1.0.html", "CC0-1.0"),
        ("CC0 1.0 Universal", "CC0-1.0"),
        ("CC BY-NC-SA 4.0", "CC-BY-NC-SA-4.0"),
        ("CC-BY Attribution-NonCommercial 4.0 International", "CC-BY-NC-4.0"),
        ("CC BY", "CC BY"),
        ("GNU General Public License (GPL) 3.0", "GPL-3.0"),
        ("GPL (>= 2)", "GPL-2.0-or-later"),
        ("GPL-2 | GPL-3", "GPL-2 | GPL-3"),
        ("Apache License 2.0", "Apache-2.0"),
        ('BSD 3-Clause "New"/"Revised" License', "BSD-3-Clause"),
        ("MIT + file LICENSE", "MIT"),
    ],
)
def test_archives_and_registries_name_licences_in_words(named, spdx):
    assert licence(seen(license=named)) == spdx
