"""Bringing a database to this release's format."""

from alembic import command
from alembic.config import Config
from sqlalchemy import URL

from app.folders import MIGRATIONS
from app.store.database import open_engine


def migrate(url: URL) -> None:
    from pathlib import Path

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    engine = open_engine(url)
    if url.get_backend_name() == "sqlite":
        Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    with engine.begin() as tx:
        if url.get_backend_name() == "sqlite":
            tx.exec_driver_sql("PRAGMA journal_mode = WAL")
            tx.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = tx
        command.upgrade(config, "head")
    engine.dispose()
