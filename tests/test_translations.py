"""The catalogues, the command that updates them, and the site in each language."""

import ast
import re
from datetime import date
from functools import cache
from gettext import c2py

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from app.engine.cards import read_cards
from app.folders import LOCALE
from app.locale.update import PACKAGE, TRANSLATED, extract, forms, gaps, refusal_names, update
from app.people import names
from app.store import tables
from app.web.common.languages import translations
from app.web.common.rendering import environment
from app.web.site.application import urls_under
from tests.support.pages import select, text
from tests.support.playing import board, start, start_daily

pytestmark = pytest.mark.site(shared=True)
each_language = pytest.mark.parametrize("language", TRANSLATED)

PLACEHOLDER = re.compile(r"%\(\w+\)s")

# Piles, suits and ranks, as the players of each language name them.
PLAYERS_WORDS = [
    ("stock", "håndbunke", "pila principal"),
    ("waste", "åben håndbunke", "pila de descartades"),
    ("reserve", "hjælpebunke", "reserva"),
    ("Tableau", "Byggebunker", "Tauler"),
    ("Foundations", "Grundbunker", "Bases"),
    ("clubs", "klør", "trèvols"),
    ("diamonds", "ruder", "diamants"),
    ("hearts", "hjerter", "cors"),
    ("spades", "spar", "piques"),
    ("ace", "es", "as"),
    ("jack", "knægt", "sota"),
    ("queen", "dame", "reina"),
    ("king", "konge", "rei"),
]


@pytest.fixture(scope="module")
def in_use():
    return extract()


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def catalogue(language):
    return read(LOCALE / f"{language}.po")


def entries(messages):
    return [message for message in messages if message.id]


def ids(messages):
    return {(message.context, message.id) for message in entries(messages)}


@each_language
def test_a_catalogue_holds_exactly_the_messages_in_use(language, in_use):
    held = catalogue(language)
    assert ids(held) == ids(in_use), "Run python -m app.locale.update"
    assert not held.obsolete


@each_language
def test_no_translation_is_empty_or_fuzzy(language):
    assert gaps(catalogue(language)) == []


def test_no_sentence_stands_in_two_catalogues():
    danish, catalan = (
        {form for message in entries(catalogue(language)) for form in forms(message.string)}
        for language in ("da", "ca")
    )
    assert [shared for shared in danish & catalan if " " in shared] == []


@each_language
def test_translations_keep_their_placeholders(language):
    for message in entries(catalogue(language)):
        english = forms(message.id)
        for index, translated in enumerate(forms(message.string)):
            # English has two forms, and some languages have more.
            original = english[min(index, 1)]
            assert set(PLACEHOLDER.findall(translated)) == set(PLACEHOLDER.findall(original))
            assert "%" not in PLACEHOLDER.sub("", translated).replace("%%", "")


@each_language
def test_every_count_has_its_plural_form(language):
    held = catalogue(language)
    assert set(map(c2py(held.plural_expr), range(200))) <= set(range(held.num_plurals))
    assert {len(message.string) for message in held if message.pluralizable} == {held.num_plurals}


def test_counts_choose_the_singular_only_for_one():
    move_count = (
        environment("ca", urls_under("")).get_template("common/words.html").module.move_count
    )
    assert [move_count(count) for count in range(3)] == ["0 jugades", "1 jugada", "2 jugades"]


@pytest.mark.parametrize(("english", "danish", "catalan"), PLAYERS_WORDS)
def test_the_players_own_words_are_used(english, danish, catalan):
    assert translations("da").gettext(english) == danish
    assert translations("ca").gettext(english) == catalan


@pytest.mark.parametrize(
    ("language", "spoken"),
    [("da", ["hjerter 7", "spar dame"]), ("ca", ["7 de cors", "reina de piques"])],
)
def test_cards_are_named_as_players_say_them(language, spoken):
    card_name = (
        environment(language, urls_under("")).get_template("common/words.html").module.card_name
    )
    assert [card_name(card) for card in read_cards("7H QS")] == spoken


def test_extraction_finds_the_refusals_of_every_layer(in_use):
    files = {file for message in entries(in_use) for file, _line in message.locations}
    assert {"app/engine/legality.py", "app/play/games.py", "app/web/common/errors.py"} <= files


def test_every_refusal_is_written_where_extraction_can_read_it(in_use):
    refusals, found = refusal_names(), 0
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in refusals:
                match node.args:
                    case [ast.Constant(template)]:
                        assert template in in_use
                        found += 1
                    case _:
                        pytest.fail(f"{path}:{node.lineno} needs a plain string as its template")
    assert found > 50


def test_updating_keeps_translations_adds_gaps_and_drops_the_unused(tmp_path):
    header = '# A note.\nmsgid ""\nmsgstr ""\n"Language: da\\n"\n\n'
    path = tmp_path / "da.po"
    path.write_text(f'{header}msgid "Undo"\nmsgstr "Fortryd"\n\nmsgid "Hints"\nmsgstr "Tips"\n')
    messages = Catalog()
    messages.add("Undo", locations=[("page.html", 7)])
    messages.add("Hint", locations=[("page.html", 8)])

    assert gaps(update(path, messages)) == ["Hint"]
    assert path.read_text().startswith("# A note.\n")
    assert path.read_text().partition("\n\n")[2] == (
        '#: page.html\nmsgid "Undo"\nmsgstr "Fortryd"\n\n#: page.html\nmsgid "Hint"\nmsgstr ""\n\n'
    )


def test_a_new_language_gets_its_own_plural_forms_and_then_stays_unchanged(tmp_path, in_use):
    path = tmp_path / "pl.po"
    update(path, in_use)
    first, polish = path.read_bytes(), read(path)
    assert len(gaps(polish)) == len(in_use)
    assert {len(message.string) for message in polish if message.pluralizable} == {3}

    update(path, in_use)
    assert path.read_bytes() == first


@pytest.mark.parametrize(
    ("language", "heading"), [("da", "Sådan spiller du Glenwood"), ("ca", "Com es juga a Glenwood")]
)
def test_a_page_comes_in_the_browsers_language(site, language, heading):
    page = site.client(headers={"Accept-Language": language}).get("/rules/glenwood")
    assert select(page, "html")[0].attributes["lang"] == language
    assert text(page, "h1") == heading


@pytest.mark.parametrize(
    ("language", "reason", "spoken"),
    [
        ("da", "Grundbunken skal have 2♠ først.", "spar 2"),
        ("ca", "Abans, la base necessita la carta 2♠.", "2 de piques"),
    ],
)
def test_a_refused_move_says_why_in_the_browsers_language(site, language, reason, spoken):
    game = start(site.client(headers={"Accept-Language": language}), seed="patience")
    reply = game.click("w-f")
    assert text(reply, "#notice") == reason
    assert select(reply, "#notice .chip")[0].attributes["aria-label"] == spoken


@each_language
def test_generated_names_stay_distinct_and_short_enough_to_save(language):
    names.reader.set(translations(language))
    _order, *words = names.PARTS
    half = len(words) // 2
    english = [f"{adjective} {animal} 99" for adjective in words[:half] for animal in words[half:]]
    shown = {names.GeneratedName(name).__html__() for name in english}
    assert len(shown) == len(english) > 100
    assert all(names.read_name(name) == name for name in shown)


@pytest.mark.site
def test_a_generated_name_is_shown_in_each_readers_language_and_a_chosen_one_as_typed(site):
    generated, chosen = site.client(), site.client()
    for client in generated, chosen:
        start_daily(client).play("r1-f")
        site.now += 1
    with site.db.write() as tx:
        tx.execute(tables.players.update().values(name="Merry Fox 42"))
    chosen.put("/api/v1/me", json={"name": "Merry Fox 42"})

    for language, name in (
        ("da", "Muntre Ræv 42"),
        ("ca", "Guineu Jovial 42"),
        ("en", "Merry Fox 42"),
    ):
        generated.headers["Accept-Language"] = language
        page = generated.get("/daily/glenwood")
        assert [row.text() for row in select(page, "#leaderboard bdi")] == [name, "Merry Fox 42"]
        assert name in text(page, "form.rename")
        assert select(generated.get("/me"), "#name")[0].attributes["value"] == name
        assert generated.get("/me/data").json()["name"] == "Merry Fox 42"
    assert [entry["name"] for entry in board(site)] == ["Merry Fox 42"] * 2


@pytest.mark.parametrize(
    ("path", "danish"),
    [
        ("/rules/danish-canfield", "Sådan spiller du Dansk Canfield"),
        ("/deal/danish-canfield/1?rules=jokers", "Dansk Canfield har"),
        ("/daily/danish-canfield/2001-01-01", "i Dansk Canfield den dag"),
        ("/stats?page=x", "“page” er ugyldigt: Det skal være et helt tal."),
        ("/stats?page=0", "Det skal være mindst 1."),
        ("/stats?page=9999999", "Det må højst være 1000000."),
        ("/stats?month=snart", "Det skal være en dato"),
        ("/new?winnable=måske", "Det skal være true eller false."),
    ],
)
def test_titles_and_validation_messages_are_translated(site, path, danish):
    assert danish in text(site.client(headers={"Accept-Language": "da"}).get(path), "main")


@each_language
def test_a_redeal_and_a_pass_have_different_words(language):
    stem = translations(language).gettext("Redeals").lower()[:4]
    assert stem not in translations(language).gettext("There is only one pass through the stock.")


@each_language
def test_no_page_gives_a_translated_title_in_english(site, language):
    client = site.client(headers={"Accept-Language": language})
    game = start(client).play("draw")
    paths = ["/", "/new", "/unfinished", "/stats", "/rules/danish-canfield", game.page]
    paths += [f"/replay/{game.id}", "/daily/danish-canfield", "/daily/danish-canfield/archive"]
    pages = {path: client.get(path).raise_for_status().text for path in paths}
    assert [path for path in paths if "Danish Canfield" in pages[path]] == []


@pytest.mark.parametrize(
    ("language", "month"), [("en", "January 2027"), ("da", "januar 2027"), ("ca", "gener del 2027")]
)
@pytest.mark.parametrize("path", ["/standings/glenwood", "/stats"])
def test_a_month_is_written_as_its_language_writes_it(client, language, month, path):
    start_daily(client).play("r1-f")
    page = client.get(path, headers={"Accept-Language": language})
    assert month.lower() in text(page, "main").lower()


def test_a_day_of_a_month_is_written_as_its_language_writes_it():
    day = "{{ day | part_of_day('MMMd') }}"
    written = [
        environment(language, urls_under("")).from_string(day).render(day=date(2027, 4, 5))
        for language in ("en", "da", "ca")
    ]
    assert written == ["5 Apr", "5. apr.", "5 d’abr."]
