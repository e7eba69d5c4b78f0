# From the root of the checkout: docker build -f docs/hosting/Dockerfile -t alleys .
FROM python:3.11-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/.ci/constraints.txt "/source[postgres]" \
    && useradd --uid 1000 --no-create-home alleys \
    && install -d -o alleys /data

USER alleys
ENV ALLEYS_DATABASE=/data/alleys.db XDG_CACHE_HOME=/data/cache
WORKDIR /data
VOLUME /data
ENTRYPOINT ["alleys"]
CMD ["run"]
