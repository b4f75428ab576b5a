"""Who shares a rate limit, and whose names look alike."""

from app.people.limits import household
from app.people.names import namesakes


def test_a_server_that_listens_on_ipv6_tells_its_ipv4_visitors_apart():
    assert household("::ffff:192.0.2.1") == household("192.0.2.1") != household("::ffff:192.0.2.2")


def test_names_look_alike_whatever_their_case_width_or_spaces():
    names = {1: "Ada", 2: "Bo", 3: "ADA", 4: "Ａda", 5: "A da"}
    assert namesakes(names) == {1: 1, 3: 2, 4: 3, 5: 4}
