# Lapel's cloud. From the project's root: docker build -f deploy/Dockerfile -t lapel-cloud .
FROM python:3.11.14-slim-bookworm AS base

FROM base AS build
WORKDIR /source
COPY pyproject.toml pins.txt README.md LICENSE ./
COPY proto proto
COPY shared shared
COPY edge edge
COPY cloud cloud
RUN python -m venv /opt/lapel \
    && /opt/lapel/bin/pip install --no-cache-dir --constraint pins.txt '.[cloud,postgres]'

FROM base
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/cache/lapel-cloud lapel \
    && install -d -o lapel -g lapel -m 700 /var/lib/lapel-cloud /var/cache/lapel-cloud
COPY --from=build /opt/lapel /opt/lapel
ENV PATH=/opt/lapel/bin:$PATH \
    LAPEL_CLOUD_HOME=/var/lib/lapel-cloud \
    XDG_CACHE_HOME=/var/cache/lapel-cloud \
    PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME ["/var/lib/lapel-cloud", "/var/cache/lapel-cloud"]
EXPOSE 50051 8080 8443
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["lapel-cloud"]
CMD ["serve", "--host", "0.0.0.0"]
