# docs/docker.md explains how to use this image. e2e/container_test.go runs the last stage's commands.

FROM golang:1.26-bookworm AS beckon
WORKDIR /src
COPY . .
ARG VERSION=dev
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    scripts/build "$VERSION" /out

# Debian 12 has no package of whisper.cpp.
FROM debian:bookworm-slim AS whisper
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates cmake g++ git make
ARG WHISPER_VERSION=1.8.3
RUN git clone --depth 1 --branch "v$WHISPER_VERSION" https://github.com/ggml-org/whisper.cpp /src
# With OFF, the program runs on any Arm processor and on any x86 one with AVX2. With ON, it fits the one that builds it.
ARG WHISPER_NATIVE=OFF
RUN cmake -S /src -B /build -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DGGML_OPENMP=OFF \
        -DGGML_NATIVE="$WHISPER_NATIVE" \
    && cmake --build /build --target whisper-cli --parallel "$(nproc)"

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl espeak-ng ffmpeg libstdc++6 nano poppler-utils \
    && rm -rf /var/lib/apt/lists/*
# A new named volume takes its owner from the image's folder.
RUN groupadd --gid 10001 beckon \
    && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home beckon \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=whisper /build/bin/whisper-cli /usr/local/bin/
COPY --from=whisper /src/LICENSE /usr/local/share/doc/whisper.cpp/
COPY --from=beckon /out/beckon /usr/local/bin/
COPY --from=beckon /out/licences /usr/local/share/doc/beckon/licences

USER 10001:10001
# The home folder is on the volume too, so that a program that you add can keep its login.
ENV HOME=/data
ENV BECKON_HOME=/data/beckon
# A published port can't reach the container's own loopback address.
ENV BECKON_DASHBOARD_LISTEN=0.0.0.0:8199
WORKDIR /data
VOLUME /data
EXPOSE 8199
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m \
    CMD curl --fail-with-body --silent --show-error --noproxy '*' "http://127.0.0.1:${BECKON_DASHBOARD_LISTEN##*:}/healthz"
ENTRYPOINT ["beckon"]
CMD ["start", "--unattended"]
