"""Where a request comes from: the page that the browser is on, and the choices that it keeps."""

from dataclasses import replace
from urllib.parse import parse_qsl, quote, unquote

from fastapi import Request

from app.clock import DAY, SECOND, Millis
from app.deals.choices import LevelChoice, read_level_choice
from app.host import hosts
from app.people.visitor import Visitor
from app.web.common import cookies
from app.web.common.door import Admission
from app.web.common.languages import negotiate
from app.web.common.preferences import Preferences, in_cookie
from app.web.common.services import services_of

# Its key in a request's scope.
ADMISSION = "kabale.admission"
_PLAIN_FORM = "application/x-www-form-urlencoded"
# Time enough to ask the host for an invitation.
_DESTINATION_KEPT_FOR = DAY


class Browser:
    """Templates know it as `browser`."""

    def __init__(self, request: Request) -> None:
        services = services_of(request)
        self.request, self._url = request, services.url
        # The scheme and host, for links that leave the site.
        self.origin = (services.settings.base_url or "").removesuffix(self._url.prefix) or (
            f"{request.scope['scheme']}://{request.headers.get('host', 'localhost')}"
        )
        self.jar = cookies.Jar(request, self.origin, self._url.prefix)
        self.preferences = in_cookie(self.jar.get(cookies.PREFERENCES) or "")
        self.is_htmx = "hx-request" in request.headers
        # Set by a route that may have shut someone out, or changed the site's settings.
        self.changes_admission = False
        self.form: dict[str, object] = {}

    async def read_form(self) -> dict[str, object]:
        request = self.request
        if request.method != "POST" or request.scope["path"].startswith("/api/"):
            return self.form
        if request.headers.get("content-type", "").startswith(_PLAIN_FORM):
            # Starlette's parser is made for uploads, and would be a twentieth of a move.
            fields = (await request.body()).decode("latin-1")
            self.form = dict(parse_qsl(fields, keep_blank_values=True))
        else:
            self.form = dict(await request.form())
        return self.form

    @property
    def admission(self) -> Admission:
        """Kept with the request, since an error page makes a `Browser` of its own."""
        admission: Admission = self.request.scope.get(ADMISSION, Admission())
        return admission

    async def come_to_the_door(self, visitor: Visitor) -> Admission:
        door, host_token = services_of(self.request).door, self.jar.get(cookies.HOST)
        admission = await door.admit(visitor.tokens, host_token, visitor.now)
        self.request.scope[ADMISSION] = admission
        return admission

    def is_host(self) -> bool:
        return hosts.is_host(services_of(self.request).db, self.jar.get(cookies.HOST))

    def reveal(self, site_name: str) -> None:
        """To a stranger who has shown an invitation or a sign-in link."""
        self.request.scope[ADMISSION] = replace(self.admission, site_name=site_name)

    def keep_destination(self) -> None:
        """Only a page that a person opened. Home and Settings are where our own links end."""
        is_opened = self.request.headers.get("sec-fetch-dest", "document") == "document"
        if self.request.method != "GET" or self.is_htmx or not is_opened:
            return
        is_worth_it = self.request.scope["path"] not in ("/", "/me") and not self.has_secret_address
        if is_worth_it and self._url.is_within_site(self.here):
            self.jar.set(cookies.DESTINATION, quote(self.here), _DESTINATION_KEPT_FOR // SECOND)

    def take_destination(self) -> str | None:
        if not (page := unquote(self.jar.get(cookies.DESTINATION) or "")):
            return None
        self.jar.set(cookies.DESTINATION, "", seconds=0)
        return page if self._url.is_within_site(page) else None

    @property
    def here(self) -> str:
        """This page's address."""
        scope = self.request.scope
        query = quote(scope["query_string"], safe="=&,%+")
        path = self._url.prefix + quote(scope["path"], errors="replace")
        return f"{path}?{query}" if query else path

    @property
    def has_secret_address(self) -> bool:
        return str(self.request.scope["path"]).startswith(("/enter/", "/host/enter/", "/welcome/"))

    @property
    def came_from(self) -> str | None:
        """The page of this site that sent the request, if the browser says."""
        page = self.request.headers.get("referer", "").removeprefix(self.origin)
        return page if self._url.is_within_site(page) else None

    @property
    def language(self) -> str:
        wishes = self.request.headers.get("accept-language", "")
        return self.preferences.language or negotiate(wishes)

    @property
    def letters(self) -> str:
        """Catalan players use the English pack, with its letters."""
        usual = "letters-danish" if self.language == "da" else "letters-english"
        return self.preferences.letters or usual

    def keep_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.jar.set(cookies.PREFERENCES, str(preferences))

    @property
    def level_choice(self) -> LevelChoice:
        return read_level_choice(self.jar.get(cookies.LEVEL))

    def renew_choices(self, now: Millis) -> None:
        """Browsers keep a cookie for 400 days at most, so a player's choices are set anew.

        Only once a day, or a slow reply could undo a choice that was made while it was on its way.
        """
        today = str(now // DAY)
        if self.jar.get(cookies.RENEWED) == today:
            return
        for kind in cookies.PREFERENCES, cookies.LEVEL, cookies.SEEN_STOCK, cookies.CODE_SUGGESTED:
            if value := self.jar.get(kind):
                self.jar.set(kind, value)
                self.jar.set(cookies.RENEWED, today)
