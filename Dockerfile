# The web page in a container, for Windows and macOS. See docs/install.md.
FROM --platform=linux/amd64 condaforge/miniforge3 AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
COPY . /src
RUN make -C /src package ARGS="--only tarball" \
    && mkdir /argmine && tar -xf /src/dist/*.tar.gz -C /argmine --strip-components=1

FROM --platform=linux/amd64 debian:12-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates poppler-utils \
    && rm -rf /var/lib/apt/lists \
    && useradd --create-home argmine && install -d -o argmine /home/argmine/.cache
COPY --from=build /argmine /opt/argmine
USER argmine
EXPOSE 8080
ENTRYPOINT ["/opt/argmine/bin/argmine"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8080"]
