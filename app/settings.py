"""Every setting, read from the environment. docs/hosting/running.md describes them."""

import re
from ipaddress import ip_network
from pathlib import Path
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url

from app.errors import HostError
from app.store.urls import read_url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KABALE_", frozen=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("kabale", appauthor=False))
    database_url: str | None = None
    base_url: str | None = None
    trusted_proxies: str = "127.0.0.0/8,::1"
    timezone: ZoneInfo = ZoneInfo("UTC")
    rate_limit: bool = True
    prune_days: int = Field(default=90, ge=0, le=36_500)
    backups: int = Field(default=7, ge=0, le=36_500)

    @property
    def backup_folder(self) -> Path:
        return self.data_dir / "backups"

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.data_dir / "kabale.db"))
        return make_url(self.database_url)

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, given: dict[str, object]) -> dict[str, object]:
        """Stray spaces are dropped, and a blank setting takes its default."""
        trimmed = {
            name: value.strip() if isinstance(value, str) else value
            for name, value in given.items()
        }
        return {name: value for name, value in trimmed.items() if value != ""}

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().absolute()
        except RuntimeError:
            raise ValueError("its ~ stands for no known home folder") from None

    @field_validator("database_url")
    @classmethod
    def _sqlite_or_postgresql(cls, text: str | None) -> str | None:
        if text is None:
            return None
        return read_url(text).render_as_string(hide_password=False)

    @field_validator("base_url")
    @classmethod
    def _origin_and_prefix(cls, text: str | None) -> str | None:
        if text is None:
            return None
        if not re.fullmatch(r"https?://[^\s/?#@]+(/[\w.~-]+)*/?", text, re.ASCII | re.I):
            raise ValueError("write an address such as https://example.org/kabale")
        return str(HttpUrl(text)).rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses(cls, text: str) -> str:
        if text == "*":
            return "*"
        entries = text.replace(",", " ").split()
        return ",".join(str(ip_network(entry, strict=False)) for entry in entries)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The value is left out, since a database URL may hold a password.
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise HostError(f"KABALE_{str(first['loc'][0]).upper()} is not valid: {reason}") from None
