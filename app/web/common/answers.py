"""What a form was answered with, kept so that only the same form can read it."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha512

from cryptography.fernet import Fernet


@dataclass(frozen=True)
class Answer:
    sender: str
    location: str | None
    began_game: str | None
    # Each `Set-Cookie` header, by its kind.
    cookies: dict[str, str]
    # What the player's cookie was set to, which is empty if it was deleted.
    token: str | None
    # Where that token is a new one: how far its player had come.
    progress: str | None


class Envelope:
    """An answer can hold a token, which no database or backup may give away.

    So it is encrypted under the form, whose ticket is random and is never stored.
    """

    def __init__(self, address: str, fields: Sequence[tuple[str, object]]) -> None:
        digest = sha512(json.dumps([address, fields], default=str).encode()).digest()
        # One half is stored to find the receipt by, and tells nothing of the other.
        self.label = digest[:32].hex()
        self._cipher = Fernet(urlsafe_b64encode(digest[32:]))

    def seal(self, answer: Answer) -> str:
        return self._cipher.encrypt(json.dumps(asdict(answer)).encode()).decode()

    def open(self, sealed: str) -> Answer:
        return Answer(**json.loads(self._cipher.decrypt(sealed)))
