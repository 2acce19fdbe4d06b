# The first stage builds the Debian package, and the second installs it with what it depends on.
FROM debian:bookworm-slim AS build
WORKDIR /src
COPY scripts/setup.sh scripts/
RUN bash -c 'source scripts/setup.sh && need_to_package'
COPY . .
RUN cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DLECTERN_TESTS=OFF \
    && cmake --build build --target package

FROM debian:bookworm-slim
COPY --from=build /src/build/lectern_*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/lectern_*.deb tesseract-ocr pandoc \
    && rm -rf /tmp/lectern_*.deb /var/lib/apt/lists/*
# A new volume takes its owner from /library. 1000 is the usual id of a host's first user, whose
# private files in /papers are then readable.
RUN useradd --uid 1000 --user-group --home-dir /library --no-create-home lectern \
    && install -d -o lectern -g lectern -m 700 /library \
    && install -d /papers
USER 1000:1000
WORKDIR /papers
ENV LECTERN_HOME=/library LECTERN_ALLOW_DIRS=/papers
VOLUME /library
EXPOSE 8484
ENTRYPOINT ["lectern"]
CMD ["serve"]
