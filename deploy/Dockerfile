# From the repository's root: docker build -f deploy/Dockerfile -t virtual-banker .
FROM node:20-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && pip install --no-cache-dir 'uv==0.13.*'
WORKDIR /source
COPY . .
# For media workers on GPUs: --build-arg EXTRA_PACKAGES=nvidia-cublas-cu12
ARG EXTRA_PACKAGES=""
RUN uv venv /opt/banker \
    && uv pip install --python /opt/banker/bin/python --compile-bytecode --constraint requirements.lock . $EXTRA_PACKAGES

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home banker
COPY --from=build /opt/banker /opt/banker
ENV PATH=/opt/banker/bin:$PATH \
    BANKER_HOST=0.0.0.0
USER 10001
WORKDIR /home/banker
# The models are in the image, so that a pod starts without reaching a hub.
# Parakeet's 2.5 GB aren't needed once it is converted.
RUN BANKER_PARAKEET=on banker download --gpu && BANKER_VOICE=en_US-john-medium banker download \
    && rm -rf .cache/huggingface/hub/models--nvidia--parakeet-*
EXPOSE 8000
ENTRYPOINT ["banker"]
CMD ["serve"]
