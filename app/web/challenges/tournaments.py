"""Making a tournament, and its view for a big screen."""

from app.web.common.routing import Router

router = Router()
