"""Ways for a request to go wrong. Each of the first four is a handler for a Playwright route."""


def hang(route):
    """The request never reaches the server."""


def hang_the_reply(route):
    route.fetch()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def deliver_twice(route):
    route.fetch()
    route.fulfill(response=route.fetch())


def meet_next_post(page, fate):
    """Returns a function that waits until the next POST has met this fate."""
    met = []

    def handle(route):
        if met or route.request.method != "POST":
            route.fallback()
            return
        met.append(False)
        fate(route)
        met.append(True)

    def wait():
        for _ in range(2000):
            if any(met):
                return
            page.wait_for_timeout(10)
        raise AssertionError("The page sent no POST")

    page.route(lambda url: "/static/" not in url, handle)
    return wait
