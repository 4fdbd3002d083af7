import pytest

from auditor.sources import Address, AddressKind, parse_address


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("2501.00007", "arxiv_id", "2501.00007"),
        ("arXiv:2501.00007v2", "arxiv_id", "2501.00007"),
        ("https://arxiv.org/pdf/2501.00007v1.pdf", "arxiv_id", "2501.00007"),
        ("arxiv.org/abs/math.GT/0309136?context=math", "arxiv_id", "math/0309136"),
        ("https://doi.org/10.48550/arXiv.2501.00007", "arxiv_id", "2501.00007"),
        ("arxiv:cat:cs.CL AND ti:tides", "arxiv_query", "cat:cs.CL AND ti:tides"),
        ("https://huggingface.co/papers/2501.00007", "hub_paper", "2501.00007"),
        ("https://huggingface.co/papers/date/2025-01-16", "hub_day", "2025-01-16"),
        ("hf.co/papers?date=2025-01-16", "hub_day", "2025-01-16"),
    ],
)
def test_an_address(text, kind, value):
    assert parse_address(text) == Address(AddressKind(kind), value)


@pytest.mark.parametrize(
    "text", ["papers.txt", "arxiv:", "3.14", "https://huggingface.co/papers/date/2025-02-30"]
)
def test_not_an_address(text):
    assert parse_address(text) is None


def test_a_file_of_ids_names_its_bad_line(read):
    text = "# To read\n2501.00001, 2501.00002  # both short\n\n- arxiv.org/abs/2501.00003\n25o1.4\n"
    papers, warnings = read("ids.txt", text)
    assert [address.value for address in papers] == ["2501.00001", "2501.00002", "2501.00003"]
    assert warnings == ["ids.txt:5: not a paper's id or address: '25o1.4'"]
