# A worker. Build it from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim-bookworm

# Add the toolchains of your projects here: nodejs and npm, golang, cargo.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap ca-certificates curl git openssh-client \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN python -m venv /opt/code-factory \
    && /opt/code-factory/bin/pip install --no-cache-dir "/source[postgres]" \
    && ln -s /opt/code-factory/bin/code-factory /opt/code-factory/bin/code-factory-worker /usr/local/bin/ \
    && rm -rf /source

RUN useradd --create-home --uid 1000 factory && install -d -o factory /content
USER factory
WORKDIR /home/factory
ENV CODE_FACTORY_HOME=/home/factory/state
CMD ["code-factory-worker"]
