"""The pages that lead to a table and back."""

from playwright.sync_api import expect

from tests.support.playing import start


def test_the_new_deal_form_keeps_its_choices_on_every_detour(plain):
    page = plain.page
    page.goto("/new")
    page.locator("#seed").fill("my-seed")
    page.get_by_role("button", name="Català").click()
    page.get_by_label("A l’atzar").check()
    page.get_by_label("Paquet curt").check()
    page.get_by_label("Escales parcials").check()
    page.get_by_role("button", name="Glenwood").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_text("“Short packet” does not apply to Glenwood.")).to_be_visible()
    page.get_by_role("button", name="How to play").click()
    expect(page.locator("h1")).to_have_text("How to play Glenwood Partial runs")
    page.get_by_role("link", name="Back").first.click()
    page.get_by_role("button", name="Danish Canfield").click()
    expect(page.get_by_label("Short packet")).to_be_checked()
    expect(page.get_by_label("Any deal")).to_be_checked()

    page.locator("#seed").press("Enter")
    page.wait_for_url("**/deal/danish-canfield/my-seed?rules=partial-runs,short-packet")


def test_a_double_tap_hides_one_game_and_undo_brings_it_back(site, table):
    client, page = site.client(), table.page
    for seed in "abc":
        start(client, seed=seed).play("draw")
    table.as_player(client).open("/")
    page.get_by_role("link", name="All unfinished games (3)").click()
    page.get_by_role("button", name="Hide").first.click()
    expect(page.locator(".unfinished")).to_have_count(2)
    # As the page stands in its first moment, when the second tap comes.
    page.wait_for_load_state()
    reached = page.evaluate("""() => {
        const main = document.querySelector("main");
        main.style.animationName = "none";
        main.offsetTop;
        main.style.animationName = "";
        return [...document.querySelectorAll("main button, main a")].filter((control) => {
            const box = control.getBoundingClientRect();
            return control.contains(document.elementFromPoint(box.x + 9, box.y + box.height / 2));
        }).length;
    }""")
    assert reached == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".unfinished")).to_have_count(3)
