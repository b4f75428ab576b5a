"""What a form was answered with, kept so that only the same form can read it."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import shake_256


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
        self._form = json.dumps([address, fields], default=str)
        self.label = self._stream("label", 32).hex()

    def seal(self, answer: Answer) -> str:
        nonce = secrets.token_hex(16)
        return f"{nonce}.{self._flip(nonce, json.dumps(asdict(answer)).encode()).hex()}"

    def open(self, sealed: str) -> Answer:
        nonce, _, text = sealed.partition(".")
        return Answer(**json.loads(self._flip(nonce, bytes.fromhex(text))))

    def _flip(self, nonce: str, text: bytes) -> bytes:
        return bytes(a ^ b for a, b in zip(text, self._stream(nonce, len(text)), strict=True))

    def _stream(self, purpose: str, length: int) -> bytes:
        return shake_256(f"{purpose} {self._form}".encode()).digest(length)
