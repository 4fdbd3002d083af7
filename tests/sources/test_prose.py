import pytest

ABSTRACT = "We study tides, and find that they return. The moon is to blame.\n"


@pytest.mark.parametrize(
    "text",
    [
        "[server]\nport = 80\nhost = example.org\nname = tides\n",
        "import os\n\ndef main():\n    x = 1\n    return x\n",
        "2031-01-01 10:00:01 started\n2031-01-01 10:00:02 stopped\n",
        "90000001\n90000002\n90000003\n",
        "Lee, A. (2020). Tides. J Mud, 3, 1-9.\n\n[2] Kim B, Wu C. Piers. J Mud. 2021;4:1.\n",
        "a\tb\tc\n1\t2\t3\n4\t5\t6\n",
        "a,b,c,d\n1,Tides at sea,3,4\n4,Piers and boats,6,7\n",
        "https://example.org/a\nhttps://example.org/b\n",
        "<div>\n<p>Tides</p>\n</div>\n<br/>\n",
    ],
)
def test_text_that_is_no_prose_is_refused(read, text):
    papers, [warning] = read("a.txt", text)
    assert not papers and "it looks like" in warning


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"name: tides {n}\nkind: talk\n{ABSTRACT}\n" for n in range(3)),
        f"1 Introduction\n\n{ABSTRACT}\nReferences\n\n{ABSTRACT}",
        f"# Tool\n\n{ABSTRACT}\n## Usage\n\n{ABSTRACT}",
        "Tides at Sea\nPiers and Boats\nCalm Cells\nMaps of Mud\n",
    ],
    ids=["fields", "a whole paper", "a manual", "titles"],
)
def test_text_that_is_unlike_abstracts_gets_a_warning(read, text):
    assert len(read("a.txt", text).warnings) == 1


@pytest.mark.parametrize(
    "block",
    [
        ABSTRACT,
        f"Title: Tides\nDOI: 10.9999/a\nAbstract: {ABSTRACT}",
        f"{ABSTRACT}https://github.com/example-lab/tidewater\n",
        "The bound $|x| < |y|$ holds, and\nreturn to the\nclass of waves. It is new.\n",
    ],
)
def test_abstracts_get_none(read, block):
    papers, warnings = read("a.txt", "\n".join([block] * 5))
    assert (len(papers), warnings) == (5, [])


def test_a_labelled_line_is_no_part_of_the_title(read):
    paper = read("a.txt", f"Title: Tides\nJournal: J Mud\nAbstract: {ABSTRACT}").paper
    assert (paper.title, paper.columns["venue"]) == ("Tides", "J Mud")
