# docker build --platform linux/amd64 --build-arg VERSION=v1.2.3 -t boatindex .
# docker build --platform linux/amd64 --build-arg VERSION=v1.2.3 --target monthly -t boatindex-monthly .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/boatparity/boatparity/internal/base/buildid.release=$VERSION" \
    -o bin/ ./cmd/...

# The whole monthly job, from the clone to the push, as for a Cloud Run job.
FROM debian:trixie-slim AS monthly
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system user.name boatindex \
    && git config --system user.email boatindex@localhost
COPY --from=build /src/bin/boatindex /src/bin/boatload /src/bin/parity /usr/local/bin/
COPY --from=build /src/deploy/image-monthly.sh /src/deploy/monthly.sh /usr/local/bin/
USER 65532:65532
WORKDIR /repo
ENTRYPOINT ["bash", "/usr/local/bin/image-monthly.sh", "--log-format", "json"]

# The default target, since it is the last. The programs use no time zone files
# or temporary folder, and only boatload needs the certificates.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/boatindex /src/bin/boatload /
USER 65532:65532
WORKDIR /repo
ENTRYPOINT ["/boatindex"]
CMD ["monthly", "--log-format", "json"]
