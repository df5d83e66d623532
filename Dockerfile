FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Without --build-arg VERSION, Go takes the version from the git checkout.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-X daymark/internal/cli.version=$VERSION" -o /out/daymark . \
 && .ci/notices && cp LICENSE NOTICES.md /out/ && mkdir /empty

FROM scratch
# For --jwks-url, --webhook-url and rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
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
