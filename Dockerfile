FROM python:3.14-slim-bookworm AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/blackbeard \
    UV_COMPILE_BYTECODE=1 \
    UV_NO_CACHE=1 \
    UV_PYTHON_DOWNLOADS=never
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md ./
COPY protocol protocol
COPY server server
COPY clients clients
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.14-slim-bookworm
# Debian keeps only a package's newest build, so a pinned version would stop installing.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data blackbeard \
    && install --directory --owner blackbeard --group blackbeard /data
COPY --from=build /opt/blackbeard /opt/blackbeard
# XDG_DATA_HOME moves the default folder. BLACKBEARD_DATA_DIR would clash with a Redis URL.
ENV PATH=/opt/blackbeard/bin:$PATH \
    BLACKBEARD_HOST=0.0.0.0 \
    BLACKBEARD_PORT=8000 \
    XDG_DATA_HOME=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['BLACKBEARD_PORT'])); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "blackbeard"]
CMD ["serve"]
