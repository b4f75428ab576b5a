"""A throwaway PgBouncer in transaction mode."""

import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url

from tests.support.programs import require
from tests.support.servers import free_port, wait_for

# With one session for all, each client meets whatever the others left in it.
CONFIG = """
[databases]
{url.database} = host={url.host} port={url.port} user={url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
"""


@contextmanager
def pooling(database_url):
    """The URL of the same database, through PgBouncer."""
    program = require("pgbouncer", package="pgbouncer", also_in=["/usr/sbin"])
    url, port = make_url(database_url), free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (config := Path(folder, "pgbouncer.ini")).write_text(CONFIG.format(url=url, port=port))
        # It refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        with subprocess.Popen([program, "--quiet", config], user=user) as process:

            def is_listening():
                assert process.poll() is None, "PgBouncer stopped"
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            try:
                wait_for(is_listening, "PgBouncer")
                yield str(url.set(port=port))
            finally:
                process.kill()
