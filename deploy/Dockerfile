# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim-bookworm AS build
WORKDIR /src
COPY deploy/requirements.lock .
RUN python3 -m venv /opt/pippish && /opt/pippish/bin/pip install --no-cache-dir --require-hashes -r requirements.lock
COPY . .
RUN /opt/pippish/bin/pip install --no-cache-dir --no-deps .
# The solver's tables go in the image, so that every start is quick.
RUN PIPPISH_CACHE=/opt/pippish/tables /opt/pippish/bin/python -c "from pippish.backgammon.solver import load_tables; load_tables()"

FROM python:3.12-slim-bookworm
RUN useradd --system --uid 10001 pippish && install -d -o pippish -m 700 /data
COPY --from=build /opt/pippish /opt/pippish
ENV PATH=/opt/pippish/bin:$PATH \
    PIPPISH_CACHE=/opt/pippish/tables \
    PIPPISH_DATABASE=/data/pippish.sqlite3 \
    PIPPISH_HEALTH_FILE=/tmp/pippish.alive
USER pippish
VOLUME /data
HEALTHCHECK --interval=30s --start-period=60s CMD ["pippish", "health"]
ENTRYPOINT ["pippish"]
CMD ["run"]
