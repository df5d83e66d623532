FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Without --build-arg VERSION, Go takes the version from the git checkout.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-X daymark/internal/cli.version=$VERSION" -o /out/daymark . \
 && .ci/notices && cp LICENSE NOTICES.md /out/ && mkdir /empty

# Go prefers these zones to the ones in the binary, which are as old as the Go
# release. Build with --pull --no-cache to get the latest.
FROM debian:13-slim AS zones
RUN apt-get update && apt-get install --yes --no-install-recommends tzdata tzdata-legacy

FROM scratch
# For --jwks-url, --webhook-url and rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=zones /usr/share/zoneinfo /usr/share/zoneinfo
COPY --from=build /out/ /
COPY --from=build --chown=65532:65532 /empty /data
# `restore -` keeps a copy of its input here.
COPY --from=build --chown=65532:65532 /empty /tmp
USER 65532:65532
WORKDIR /data
# A hosting platform may set another.
ENV PORT=8080
EXPOSE 8080
ENTRYPOINT ["/daymark"]
