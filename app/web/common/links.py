"""Reading our own links after a chat app, a mail program or a sentence has had them."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode

from app.engine.deal import read_seed
from app.engine.errors import Unreadable, quoted
from app.engine.typed import tidy

_NAME = r"[a-z0-9-]+"
# The pages whose addresses people send to each other.
_PAGE = (
    rf"/(?:deal/{_NAME}/{_NAME}|(?:daily|standings)/{_NAME}(?:/{_NAME})?"
    rf"|(?:challenge|club|game|join|play|replay|rules)/{_NAME})"
)
# Punctuation, markup, emoji and invisible marks. No name of ours ends in one.
_DEBRIS = r"(?:[^\w-]|_)*"
_PATH = re.compile(f"({_PAGE}){_DEBRIS}", re.IGNORECASE)
_VALUE = re.compile(f"({_NAME}(?:[, ]+{_NAME})*){_DEBRIS}", re.IGNORECASE)
# HTML mail leaves `amp;` before a name, and quoted-printable leaves `3D` after the equals sign.
_PARAMETER = re.compile(r"(?:amp;|\?)*(rules|step)=(?:3D)?([^?&]*).*", re.IGNORECASE | re.DOTALL)
_IN_TEXT = re.compile(rf"(?:{_PAGE}|/deal/)[^\s#<>\"]*")
# Where a long line is wrapped, so that the house rules would fall off it.
_WRAPPED = re.compile(r" (?=\?\S*rules=)|(?<=[?&]) (?=rules=)|(?<=rules=) ")


def mended(path: str, query: str) -> str | None:
    """The address as it was sent, if it has been damaged since. `path` is decoded already."""
    # A link that was encoded once more has its query in its path.
    bare_path, *swallowed = re.split(r"[?&]", unquote(path))
    if not (page := _PATH.fullmatch(bare_path)):
        return None
    given = parse_qsl("&".join([*swallowed, query]), keep_blank_values=True)
    meant = [_parameter(name, value) for name, value in given]
    if (page[1], meant) == (path, given):
        return None
    return f"{page[1]}?{urlencode(meant, safe=',')}" if meant else page[1]


def find(text: str) -> str | None:
    """The first of our addresses in pasted text, without its host or prefix."""
    # Decoded, since mail filters wrap a link in one of their own.
    words = tidy(unquote(text)).split()
    # Single spaces, since a search through a long run of them takes quadratic time.
    if not (link := _IN_TEXT.search(_WRAPPED.sub("", " ".join(words)))):
        return None
    path, mark, query = link[0].partition("?")
    return mended(path, query) or quote(path) + mark + quote(query, safe="=&,+")


def read_deal_number(text: str) -> str:
    """A seed, refused in a player's words."""
    try:
        return read_seed(text)
    except Unreadable:
        raise Unreadable(
            "%(text)s is not a deal’s number. That has up to 32 digits, letters from a to z or"
            " hyphens, and no spaces.",
            text=quoted(text),
        ) from None


def _parameter(name: str, value: str) -> tuple[str, str]:
    if not (ours := _PARAMETER.fullmatch(unquote(f"{name}={value}" if value else name))):
        return name, value
    clean = _VALUE.fullmatch(ours[2])
    return ours[1].lower(), clean[1] if clean else ours[2]
