# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.12-bookworm AS build
WORKDIR /src
COPY deploy/requirements.lock .
# With its platform marker removed, the engine is always installed. On ARM, pip compiles it from its source package.
RUN sed -i -E 's/^(bgsage==\S+) ;.*/\1 \\/' requirements.lock
RUN python3 -m venv /opt/pippish && /opt/pippish/bin/pip install --no-cache-dir --require-hashes -r requirements.lock
COPY . .
RUN /opt/pippish/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim-bookworm
RUN useradd --system --uid 10001 pippish && install -d -o pippish -m 700 /data
COPY --from=build /opt/pippish /opt/pippish
# The solver is compiled for the processor that it runs on, so its cache is in the volume and not the image.
ENV PATH=/opt/pippish/bin:$PATH \
    PIPPISH_CACHE=/data/cache \
    PIPPISH_DATABASE=/data/pippish.sqlite3 \
    PIPPISH_HEALTH_FILE=/tmp/pippish.alive
USER pippish
VOLUME /data
HEALTHCHECK --interval=30s --start-period=120s CMD ["pippish", "health"]
ENTRYPOINT ["pippish"]
CMD ["run"]
