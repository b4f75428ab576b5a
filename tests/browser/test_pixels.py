"""What takes a browser that fetches images and draws. It is dear, so there is one story."""

from tests.browser.geometry import set_large_print
from tests.browser.positions import danish
from tests.support.servers import wait_for


def test_figures_come_ahead_and_darkening_and_pinching_do_no_harm(painted):
    page, replies = painted.page, {}
    screen = page.context.new_cdp_session(page)
    page.on("response", lambda reply: replies.update({reply.url: reply.status}))
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")

    def figures():
        # Playwright hears of replies only while it waits for something.
        page.title()
        return [status for url, status in replies.items() if "/courts/" in url]

    # Large print fetches no figure. Otherwise all twelve come, before their cards are seen.
    painted.prefer("large-print").open_layout(*danish(t1="JC"))
    assert figures() == []
    set_large_print(page, is_on=False)
    wait_for(lambda: figures() == [200] * 12, "the figures")

    # A browser that darkens pages leaves the cards alone.
    boxes = map(painted.box, ["9S", "5C"])
    nine, five = ({"x": b["x"] + 4, "y": b["y"] + 4, "width": 50, "height": 70} for b in boxes)
    before = page.screenshot(clip=nine)
    assert page.screenshot(clip=five) != before
    screen.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=nine) == before
    assert painted.count("meta[name=darkreader-lock]") == 1

    # Quick taps do not zoom: Safari goes by this property. Pinching still does.
    assert page.evaluate("getComputedStyle(document.body).touchAction") == "manipulation"
    assert page.evaluate("visualViewport.scale") == 1
    x, y = painted.point_at("5C")
    screen.send(
        "Input.synthesizePinchGesture", {"x": x, "y": y, "scaleFactor": 2, "relativeSpeed": 4000}
    )
    assert page.evaluate("visualViewport.scale") > 1
