FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /bot ./cmd/bot

# The image has no PostgreSQL, so it needs DATABASE_URL.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /bot /bot
ENV LISTEN_ADDR=:8080
EXPOSE 8080
ENTRYPOINT ["/bot"]
CMD ["serve"]
