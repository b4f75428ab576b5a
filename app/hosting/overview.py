"""What the host's page tells."""

from dataclasses import dataclass

from app.clock import Millis
from app.hosting import hosts, site
from app.hosting.hosts import Host
from app.hosting.site import Site
from app.hosting.status import SiteStatus, status_of
from app.settings import Settings
from app.store.database import Database


@dataclass(frozen=True)
class HostsOverview:
    site: Site
    report: SiteStatus
    hosts: list[Host]


def overview(db: Database, settings: Settings, own_token: str, now: Millis) -> HostsOverview:
    """To look for damage would take too long for a page. Every backup does so."""
    status = status_of(settings, now, reading_every_page=False)
    with db.read() as tx:
        return HostsOverview(site.read(tx), status, hosts.listed(tx, own_token))
