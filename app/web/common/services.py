"""What all requests share."""

from dataclasses import dataclass

from fastapi import Request

from app.clock import Clock
from app.people.limits import Limits
from app.settings import Settings
from app.solver.queue import SolverQueue
from app.store.database import Database
from app.store.health import Health
from app.web.common.door import Door
from app.web.common.solver_share import WaitingRoom
from app.web.common.urls import Urls


@dataclass(frozen=True)
class Services:
    settings: Settings
    clock: Clock
    db: Database
    solver: SolverQueue
    waiting_room: WaitingRoom
    limits: Limits
    health: Health
    url: Urls
    door: Door


def services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services
