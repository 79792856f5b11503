# docker build --platform linux/amd64 --build-arg VERSION=v1.2.3 -t boatindex .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/boatparity/boatparity/internal/base/buildid.release=$VERSION" \
    -o boatindex ./cmd/boatindex

# The job uses no network, time zone files or temporary folder, so the binary
# is all that the image needs.
FROM scratch
COPY --from=build /src/boatindex /boatindex
USER 65532:65532
WORKDIR /repo
ENTRYPOINT ["/boatindex"]
CMD ["monthly", "--log-format", "json"]
