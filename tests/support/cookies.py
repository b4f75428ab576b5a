"""A client's cookies, whose names depend on the site's address."""


def token_of(client):
    """The player's token, as the client's site last set it."""
    return client.cookies[f"kabale-{client.base_url.port}"]
