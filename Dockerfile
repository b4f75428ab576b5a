ARG BASE=python:3.11-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
# The base has no C compiler, so pip fetches one for the solver's kernel, and drops it afterwards.
# The site's environment gets no pip of its own, which keeps the image small.
RUN python3 -m venv /tmp/tools \
    && python3 -m venv --without-pip /opt/kabale \
    && /tmp/tools/bin/pip --python /opt/kabale/bin/python install --no-cache-dir \
        -c requirements.txt ".[postgres]"

FROM ${BASE}
RUN useradd --uid 1000 --no-create-home kabale && install -d -o kabale -g kabale /data
COPY --from=build /opt/kabale /opt/kabale
ENV PATH=/opt/kabale/bin:$PATH KABALE_DATA_DIR=/data
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["kabale", "serve", "--host", "0.0.0.0"]
