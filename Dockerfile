FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH VERSION GITHUB_REPOSITORY COMMIT
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -tags nomsgpack -trimpath -ldflags="-s -X main.version=$VERSION -X main.repository=$GITHUB_REPOSITORY -X main.commit=$COMMIT" -o out/bot ./cmd/bot && mkdir out/data

# The image has no PostgreSQL, so it needs DATABASE_URL. /data is for the App's credentials.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /src/out/bot /bot
COPY --from=build --chown=65532:65532 /src/out/data /data
USER 65532:65532
ENV LISTEN_ADDR=:8080 DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=5m CMD ["/bot", "health"]
ENTRYPOINT ["/bot"]
CMD ["serve"]
