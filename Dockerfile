FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /out/daymark . \
 && .ci/notices && cp LICENSE NOTICES.md /out/ && mkdir /data

FROM scratch
# For --jwks-url, --webhook-url and rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
# Off loopback, Daymark starts only with DAYMARK_ADMIN_KEYS or another way to sign in.
ENV DAYMARK_LISTEN=:8080
EXPOSE 8080
ENTRYPOINT ["/daymark"]
