"""The HTTP side."""

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST

from lapel_cloud.cloud import Cloud
from lapel_cloud.service.health import ledger_answers
from lapel_cloud.service.metrics import Metrics


def create_app(cloud: Cloud, metrics: Metrics, dashboard: FastAPI) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/healthz")
    def healthz() -> Response:
        if ledger_answers(cloud.ledger):
            return JSONResponse({"status": "ok"})
        return JSONResponse({"status": "the ledger does not answer"}, status_code=503)

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.as_text(), media_type=CONTENT_TYPE_LATEST)

    app.mount("", dashboard)
    return app
