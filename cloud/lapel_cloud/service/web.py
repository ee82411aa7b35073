"""The HTTP side."""

from fastapi import FastAPI

from lapel_cloud.cloud import Cloud


def create_app(cloud: Cloud) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        cloud.ledger.users_with_work()  # fails if the ledger does
        return {"status": "ok"}

    return app
