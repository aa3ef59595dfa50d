"""Every example in the README and the docs runs, and every link leads somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import vcexplorer
from vcexplorer.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    Path("square.csv").write_text("x,y\n0,0\n1,0\n1,1\n0,1\n")
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(text, names)
        if language == "toml" and (named := re.match(r"# (\S+\.toml)\n", text)):
            Path(named[1]).write_text(text, "utf-8")  # for the commands that follow
        for command, shown in re.findall(r"^\$ vcexplorer (.*)\n((?:[^$].*\n|\n)*)", text, re.MULTILINE):
            capsys.readouterr()
            assert main(shlex.split(command, comments=True)) == 0, command
            printed = " ".join(capsys.readouterr().out.split())
            # An ellipsis stands for output that the page leaves out.
            for piece in re.split(r"\n|…|\.\.\.", shown):
                assert " ".join(piece.split()) in printed, command


def links(page):
    """Each as the file and the heading that it leads to."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8")))
    return [((page.parent / name if name else page).resolve(), anchor) for name, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_the_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(PAGES[0])}
    linked = {target for page in PAGES for target, _ in links(page)}
    assert {picture.resolve() for picture in (ROOT / "docs" / "pictures").iterdir()} <= linked


def test_every_command_and_function_is_listed():
    page = (ROOT / "docs" / "scripting.md").read_text("utf-8").split("\n## ")[0]
    rows = re.findall(r"^\| `([\w-]+)`[^|]*\| (?:`(\w+)` )?\|", page, re.MULTILINE)
    commands = (ROOT / "vcexplorer" / "cli" / "commands").glob("[a-z]*.py")
    assert {command for command, _ in rows} == {path.stem.replace("_", "-") for path in commands}
    assert {function for _, function in rows if function} == set(vcexplorer.__all__)
