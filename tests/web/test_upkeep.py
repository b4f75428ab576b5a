from sqlalchemy import URL

from app.clock import system_clock
from app.settings import Settings
from app.store.database import Database
from app.upkeep import Upkeep
from tests.site import InlineSolver


def test_a_database_fault_is_one_line_in_the_log_and_does_not_stop_start_up(tmp_path, caplog):
    db = Database(URL.create("sqlite", database=str(tmp_path / "missing" / "kabale.db")))
    upkeep = Upkeep(db, InlineSolver(), Settings(), system_clock)
    upkeep.start()
    upkeep.stop()
    first = caplog.records[0]
    assert first.message == "Upkeep could not use the database: unable to open database file"
    assert first.exc_info is None
