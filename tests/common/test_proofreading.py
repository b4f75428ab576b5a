"""The reading that every page of every test gets can fail."""

import pytest

from tests.support.proofreading import faults_in


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<form action=""></form>', "an empty attribute"),
        ('<a href="">Rules</a>', "a link to nowhere"),
        ('<a href="?page=2">Older</a>', "half an address"),
        ('<p id="-hint">Hint</p>', "half an id"),
        ('<input name="game" value="">', "a choice of nothing"),
        ("<ul></ul>", "an empty list"),
        ('<button><svg aria-hidden="true"></svg></button>', "no words"),
        ("<p>Rank  of 7</p>", "a gap in a sentence"),
        ("<p>Rank 1 of .</p>", "a gap in a sentence"),
        ("<title> · Kabale</title>", "a gap in a sentence"),
        ('<p id="a">A</p><p id="a">B</p>', "an id used twice"),
        ('<!doctype html><label for="name">Name</label>', "no such id"),
    ],
)
def test_each_kind_of_hole_is_seen(html, fault):
    assert [kind for kind, _where in faults_in(html)] == [fault]


def test_a_client_reads_each_page_that_it_gets(client, monkeypatch):
    monkeypatch.setattr("app.web.common.urls.Urls.stylesheets", lambda *_: "")
    with pytest.raises(AssertionError, match="a link to nowhere"):
        client.get("/learn")
