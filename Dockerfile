FROM node:22-trixie-slim AS node

FROM python:3.11-slim-trixie AS build
# Installing builds the web client into the package, which needs npm.
COPY --from=node /usr/local /opt/node
ENV PATH=$PATH:/opt/node/bin
WORKDIR /source
COPY . .
RUN python -m venv /opt/fogline \
    && /opt/fogline/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-trixie
# `fogline backup` needs a pg_dump no older than the server. Debian 13 has version 17.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --create-home fogline
COPY --from=build /opt/fogline /opt/fogline
ENV PATH=/opt/fogline/bin:$PATH
USER 10001
# Without FOGLINE_DATABASE_URL, the database is fogline.db in this folder.
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not /readyz, which fails until there is a world.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["fogline"]
CMD ["serve", "--host", "0.0.0.0"]
