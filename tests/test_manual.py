"""The manual leads only to pages, headings and source files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "tests/data/README.md"])
FOLDERS = "app|benchmarks|deploy|docs|migrations|static|templates|tests|tools"


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


def dead_ends(page):
    for target, anchor in links(page):
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{target.name}#{anchor}"
    text = page.read_text()
    paths = re.findall(rf"(?<![\w/.])(?:{FOLDERS})/[\w/.*-]*[\w/]", text)
    modules = re.findall(r"python -m ((?:app|benchmarks|tests|tools)\.[a-z_.]*[a-z])", text)
    for path in [*paths, *(module.replace(".", "/") + ".py" for module in modules)]:
        if not any(ROOT.glob(path)):
            yield path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_source_path_exists(page):
    assert list(dead_ends(page)) == []


def test_each_kind_of_dead_end_is_seen(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Is `it` well?\n[a](#is-it-well) [b](#ill) [c](gone.md)"
        " `app/clock.py` `app/gone.py` `python -m tools.gone`"
    )
    assert list(dead_ends(page)) == ["page.md#ill", "gone.md#", "app/gone.py", "tools/gone.py"]


def test_the_readme_leads_to_every_page():
    listed = {target for target, _anchor in links(ROOT / "README.md")}
    assert {*ROOT.glob("docs/**/*.md"), ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"} <= listed
