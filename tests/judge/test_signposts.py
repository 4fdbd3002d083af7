import pytest

from auditor.judge import contents
from auditor.model import Content
from tests.judge.made import SITE, github, judged, seen

REPOSITORY = "https://github.com/institute/ocean"
DRIVE = "https://drive.google.com/drive/folders/abc"
HUB = "https://huggingface.co/datasets/lab/tidewater"
MANUAL = "# Tidewater\n```\npython train.py\n```\n"
PROSE = "A line about tides.\n" * 20


@pytest.mark.parametrize(
    ("readme", "address"),
    [
        ("This project has moved to {}.", REPOSITORY),
        ("# Tidewater\n{}", REPOSITORY),
        (PROSE + "It was merged into {}.", REPOSITORY),
        (PROSE + "It is now integrated in {}.", REPOSITORY),
        (PROSE + "It is superseded by {}.", REPOSITORY),
        (PROSE + "The project now lives at {}.", REPOSITORY),
        (PROSE + "The main repository is {}.", REPOSITORY),
        (PROSE + "请移步 {}", REPOSITORY),
        ("# Tidewater\n下载链接 {}", DRIVE),
        ("# Tidewater\nOur paper.\nA figure.\nThe code is available at {}.", REPOSITORY),
        (f"# Tidewater\n{PROSE}The official code can be found [here]({{}}).", REPOSITORY),
        ("代码已迁移至 {}", "https://gitee.com/lab/ocean"),
        ("# Tidewater\nDownload the data: {}", DRIVE),
        (f"# The Tidewater dataset\n{PROSE}[Mirror]({{}})", DRIVE),
        (f"# Tidewater\nCode and data for our paper.\n{PROSE}Download the dataset: {{}}", DRIVE),
        ("# Tidewater\nOur dataset is [here]({}).\nCode coming soon.", DRIVE),
        ("# Tidewater\n[Dataset]({})", HUB),
        ("# Tidewater\nThe corpus can be downloaded from {}", "https://lab.example/tides"),
        ("# Tidewater\nRequest the data with [this form]({}).", "https://forms.gle/abc"),
        ("# Tidewater\nData: {}", "https://doi.org/10.5281/zenodo.1"),
        ("# Tidewater\nThe dataset: {}", "https://lab.example/tides"),
        ("# Tidewater\nOur code is on our site: {}", "https://lab.example/tides"),
        ("# TideDB\nNine hundred tides.\n## Download\n{}", "https://cloud.lab.example/d/abc"),
        (f"# Tidewater\n{PROSE}It is implemented in {{}}.", f"{REPOSITORY}/tree/main/tidewater"),
        (f"# Tidewater\n{PROSE}Our code: {{}}", f"{REPOSITORY}/blob/main/tidewater.py"),
        ("# Tidewater\nInstall it from {}", "https://pypi.org/project/tidewater"),
    ],
)
def test_a_signpost(readme, address):
    found = contents(github(), seen(readme=readme.format(address)))
    assert (found.content, found.signposts) == (None, (address,))


@pytest.mark.parametrize(
    "readme",
    [
        f"# Tidewater\nOur code is based on {REPOSITORY}.",
        f"# Tidewater\nThe code will be released at {REPOSITORY}.",
        f"# Tidewater\nAn unofficial copy is available at {DRIVE}.",
        f"# Tidewater\nWatch the [video]({DRIVE}).",
        "# Tidewater\n[Paper](https://arxiv.org/abs/9901.00001) [Page](https://lab.example)",
        "# Tidewater\nThe code is available at https://github.com/lab/tidewater.",
        f"# Tidewater\nCode coming soon.\nTo unpack the maps, see this [repository]({REPOSITORY}).",
        f"# Tidewater\nCode coming soon.\n[Dataset]({HUB})",
        f"# Tidewater\n- [ ] Release the code\nThe Reef benchmark data is mirrored at {DRIVE}.",
        f"{MANUAL}Download the backbone's weights from {DRIVE}.",
        "# Tidewater\nThe code is available on request by email.",
        "# Tidewater\nThe dataset will be available soon.\nContact us to get news of the data.",
        f"# Tidewater\n{PROSE}It is implemented in [Ocean]({REPOSITORY}).",
        "# Tidewater\nCode coming soon.\nDataset: https://reef.example/benchmark",
    ],
)
def test_a_placeholder_with_links(readme):
    assert contents(github(), seen(readme=readme)).content is Content.PLACEHOLDER


def test_a_website_with_a_row_of_links_is_still_a_website():
    found = contents(github(), seen(SITE, f"# Tidewater\n[Dataset]({HUB})"))
    assert found.content is Content.PLACEHOLDER


@pytest.mark.parametrize(
    "readme",
    [
        "# Tidewater\nTo obtain the dataset, sign the agreement and email it to us.",
        "# The Tidewater dataset\nFor the recordings, please fill in the form.",
        "# Tidewater\nRequest the corpus by email, and we will provide access.",
        "# Tidewater\nAccess to the data needs an application form.",
        "# 潮汐数据集\n请填写申请表",
    ],
)
def test_a_dataset_on_request_is_no_placeholder(readme):
    found = contents(github(), seen({"agreement.pdf": 90_000}, readme))
    assert found.content is None
    assert found.evidence.startswith("The data is offered on request.")


@pytest.mark.parametrize(
    ("instructions", "verdict"),
    [
        ("```\npip install -U tidewater\n```", "page_only"),
        ("Run `conda install -c conda-forge py-tidewater`.", "page_only"),
        ('```r\ninstall.packages("tidewater")\n```', "page_only"),
        ("```\npip install torch\n```", "placeholder"),
        ("```\npip install git+https://github.com/lab/tidewater\n```", "placeholder"),
        ("Code coming soon.\n```\npip install tidewater\n```", "placeholder"),
    ],
)
def test_a_package_on_a_registry_is_no_placeholder(instructions, verdict):
    assert judged((github(), seen(readme=f"# Tidewater\n{instructions}"))).verdict == verdict
