FROM node:22-bookworm-slim AS web
WORKDIR /source
COPY . .
RUN npm ci --include=dev --no-audit --no-fund && npm run build --workspace web -- --emptyOutDir --outDir /web

FROM rust:1.95-bookworm AS binary
WORKDIR /source
COPY . .
COPY --from=web /web /web
RUN PARLOR_WEB_DIST=/web cargo build --release --locked

FROM debian:bookworm-slim
# The certificates are for rediss:// addresses.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
  && useradd --system parlor && install -d -o parlor -m 700 /data
COPY --from=binary /source/target/release/parlor /usr/local/bin/parlor
USER parlor
ENV PARLOR_LISTEN=0.0.0.0:4000 PARLOR_DATA=/data
EXPOSE 4000
ENTRYPOINT ["parlor"]
CMD ["serve"]
