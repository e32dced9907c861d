FROM node:24-slim

# tini reaps the git processes of a job that was killed.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data

WORKDIR /app
COPY package.json package.json
COPY data data
COPY grammars grammars
COPY dist dist

ENV NODE_ENV=production PORT=3000 DIFFHALO_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "node", "dist/cli.js", "serve"]
