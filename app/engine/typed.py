"""The first step in reading anything that a person typed or pasted."""

# What nobody can see, and so nobody can remove: the byte-order mark, soft hyphens, zero-width and
# direction marks from chat programs, and the selector that phones put after a suit symbol.
_INVISIBLE = str.maketrans("", "", "\ufeff\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f")


def tidy(text: str) -> str:
    return text.translate(_INVISIBLE).strip().lower()
