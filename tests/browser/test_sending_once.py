"""Forms whose answer is slow to come: a second press waits for it, but not for ever."""

import pytest

# Listening last, it stands in for a site that never answers.
_IS_SENT = """(button) => {
    let isSent;
    addEventListener("submit", (event) => {
        isSent = !event.defaultPrevented;
        event.preventDefault();
    }, { once: true });
    document.querySelector(button).click();
    return isSent;
}"""


def is_sent(table, button):
    return table.page.evaluate(_IS_SENT, button)


def leave_and_come_back(table):
    table.page.evaluate("dispatchEvent(new Event('pagehide'))")


@pytest.mark.parametrize(
    ("address", "button", "patience"),
    [("/clubs", "main .primary", 10_000), ("/new", "#choices .primary", 20_000)],
)
def test_a_form_is_sent_again_only_after_a_while_or_after_back(timed, address, button, patience):
    timed.open(address).page.evaluate("for (const form of document.forms) form.noValidate = true")
    sent = []
    for pause in 0, patience - 1, 1, 1:
        timed.run_for(pause)
        sent.append(is_sent(timed, button))
    leave_and_come_back(timed)
    assert [*sent, is_sent(timed, button)] == [True, False, True, False, True]


def test_only_a_deal_that_is_still_awaited_says_so_and_in_place_of_other_sheets(timed):
    timed.open("/new")
    assert is_sent(timed, "#choices [formaction]")
    timed.run_for(400)
    assert timed.open_sheets() == []

    timed.open("/deal/glenwood/1").button("New deal").click()
    assert is_sent(timed, "[form=ask-solution]")
    for has_left, sheets in (True, ["new-deal"]), (False, ["dealing"]):
        assert is_sent(timed, "#new-deal [name=level]")
        if has_left:
            leave_and_come_back(timed)
        timed.run_for(400)
        assert timed.open_sheets() == sheets
    leave_and_come_back(timed)
    assert timed.open_sheets() == []
