"""The yardstick: FastAPI routes that do nothing, on the server settings of `kabale serve`."""

from fastapi import FastAPI, Response

from app.cli.serve import listen, run


def create_app() -> FastAPI:
    app = FastAPI()

    @app.post("/async")
    async def on_the_event_loop() -> Response:
        return Response()

    @app.post("/def")
    def in_a_thread() -> Response:
        return Response()

    return app


if __name__ == "__main__":
    with listen("127.0.0.1", 0) as listener:
        print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
        run("benchmarks.empty_site:create_app", listener, workers=1)
