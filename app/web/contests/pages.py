"""Watching the computer play a daily deal or a challenge."""

from app.web.common.routing import Router

router = Router()
