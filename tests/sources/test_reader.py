import gzip
import io
import json
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from auditor.model import AuditError
from auditor.sources import Address, AddressKind, Reader

LINE = '{"title": "Tides", "abstract": "We model tides."}\n'


def tar():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("main.tex"))
    return buffer.getvalue()


def test_files_and_addresses_come_in_the_order_given_on_any_thread(write):
    inputs = [write("a.jsonl", LINE), "arXiv:2501.00007v2", write("b.txt", "We model moss.")]
    with Reader({}, None, pytest.fail) as reader, ThreadPoolExecutor() as threads:
        first, second, third = threads.submit(list, reader.read(inputs)).result()
    assert (first.title, third.passages[0].text) == ("Tides", "We model moss.")
    assert second == Address(AddressKind.ARXIV_ID, "2501.00007")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.txt", "gone.txt: no such file"),
        ("", "no such file"),
        ("x" * 5000, "no such file"),
        ("https://journal.example/paper.pdf", "download the file"),
    ],
    ids=["missing", "blank", "long", "address"],
)
def test_a_missing_input_is_refused_before_anything_is_read(write, name, message):
    with Reader({}, None, pytest.fail) as reader, pytest.raises(AuditError, match=message):
        reader.read([write("a.jsonl", LINE), name])


@pytest.mark.parametrize("columns", [{"colour": "Hue"}, {"title": " "}])
def test_a_bad_column_choice_is_refused(columns):
    with pytest.raises(AuditError, match="--column"):
        Reader(columns, None, print)


def test_a_file_wins_over_an_id_of_the_same_spelling(read):
    assert read("2501.00007", LINE).titles == ["Tides"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(read, monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(LINE.encode() * 2))))
    assert read("-").titles == ["Tides", "Tides"]


def test_content_beats_the_name(read):
    assert read("export.csv", "@misc{a, title = {Tides}}").titles == ["Tides"]


def test_a_cut_gzip_file_keeps_what_came_before(read):
    lines = "".join(json.dumps({"title": f"Paper {n}"}) + "\n" for n in range(20_000))
    result = read("papers.jsonl.gz", gzip.compress(lines.encode())[:-500])
    assert len(result.papers) > 19_000
    assert result.warnings == [
        "papers.jsonl.gz: the rest was not read: its gzip data is damaged or cut short"
    ]


UNREADABLE = [
    ("empty.txt", b"", "empty"),
    ("blank.csv", b" \r\n\r\n", "empty"),
    ("heading.txt", b"Reading list\n", "no title, abstract"),
    ("photo.pdf", b"\x89PNG\r\n\x1a\n\0\0", "not a PDF"),
    ("login.pdf", b"<!DOCTYPE html><title>Sign in</title>", "web page"),
    ("blob.txt", bytes(range(256)), "binary"),
    ("old.xls", b"\xd0\xcf\x11\xe0" + bytes(range(256)), "save it as .xlsx"),
    ("bad.xlsx", b"PK\x03\x04" + bytes(range(256)), "damaged"),
    ("source.gz", tar(), "unpack"),
    ("bad.gz", b"\x1f\x8bnot gzip at all", "gzip"),
    ("prices.csv", b"item,price\ntea,3\n", "among: item, price"),
    ("deep.json", b"[" * 200_000, "nested"),
    ("deep.jsonl", b'{"a":' * 200_000, "nested"),
    ("numbers.json", b"[1, 2]", "no JSON objects"),
    ("other.jsonl", b'{"price": 3}\n' * 2000, "none of its 2000 records"),
    ("broken.bib", b"@misc{a, title = {Tides", "broken"),
    ("drawing.xml", b'<?xml version="1.0"?><svg/>', "its root element is <svg>"),
    ("notes.ris", b"Some notes.", "not RIS"),
    ("notes.tex", b"Some notes.", "not a LaTeX document"),
]


@pytest.mark.parametrize(("name", "content", "cause"), UNREADABLE, ids=[r[0] for r in UNREADABLE])
def test_a_file_with_no_paper_gets_one_warning(read, name, content, cause):
    papers, [warning] = read(name, content)
    assert not papers and warning.startswith(f"{name}:") and cause in warning


def test_bad_records_before_the_first_paper_are_named(read):
    result = read("a.jsonl", "{oops\n" * 1002 + LINE)
    assert result.titles == ["Tides"] and result.warnings[0].startswith("a.jsonl:1: not valid JSON")
    assert result.warnings[-1] == "a.jsonl: 2 more bad records stand before the first paper"


def test_a_folder_is_read_in_order_of_name_without_its_housekeeping(write, read, tmp_path):
    for name in ("b.jsonl", "a/z.jsonl", ".git/x.jsonl", "~$b.jsonl", "LICENSE.txt", "plot.py"):
        write(f"shelf/{name}", LINE.replace("Tides", name))
    (tmp_path / "shelf/loop").symlink_to(tmp_path / "shelf")
    result = read("shelf")
    assert (result.titles, result.warnings) == (["a/z.jsonl", "b.jsonl"], [])


def test_a_folder_with_no_papers_is_named(write, read):
    write("shelf/plot.png", "")
    assert read("shelf") == ([], ["shelf: the folder holds no file of a kind that can be read"])


def test_no_format_library_is_imported_until_it_is_needed(write):
    reading = "[_] = Reader({}, None, print).read(sys.argv[1:])"
    code = f"import sys; from auditor.sources import Reader; {reading}; print(*sys.modules)"
    command = [sys.executable, "-c", code, write("a.txt", "We model tides.")]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    heavy = "bibtexparser charset_normalizer defusedxml distributed markdown_it openpyxl pylatexenc"
    assert not {*heavy.split(), "pypdfium2", "httpx"}.intersection(loaded)
