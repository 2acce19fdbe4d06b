# `docker compose up` serves the reading room at http://127.0.0.1:8484/ and MCP at /mcp, with GROBID
# behind them.
# `docker compose up grobid` starts GROBID alone, where a lectern on the host looks for it.
# docs/install.md has the rest.
name: lectern

services:
  lectern:
    build: .
    # --no-auth is safe only while the port is published on 127.0.0.1.
    command: [serve, --http, "0.0.0.0:8484", --no-auth]
    ports:
      - "127.0.0.1:8484:8484"
    environment:
      GROBID_URL: http://grobid:8070
      LECTERN_HOME: /library
      LECTERN_ALLOW_DIRS: /papers
      # Optional: each is passed on if your shell or .env sets it.
      LECTERN_TOKEN:
      LECTERN_READER_URL:
      LECTERN_ALLOW_HOSTS:
      LECTERN_EMAIL:
      SEMANTIC_SCHOLAR_API_KEY:
      OPENALEX_API_KEY:
    volumes:
      - library:/library
      - ./papers:/papers:ro
    depends_on:
      - grobid # started, not awaited: the layout engine serves while GROBID loads
    init: true
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      # The image has neither curl nor wget.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8484 &&
          printf 'GET /healthz HTTP/1.0\r\nHost: 127.0.0.1:8484\r\n\r\n' >&3 &&
          grep -q '^HTTP/1.. 200' <&3
      interval: 10s
      timeout: 5s
      retries: 3

  # GROBID needs about 4 GB of memory, and refuses connections while it loads its models.
  grobid:
    image: grobid/grobid:0.9.1-crf
    init: true
    restart: unless-stopped
    ulimits:
      core: 0
    ports:
      - "127.0.0.1:8070:8070" # GROBID has no authentication, so keep it on this machine
    healthcheck:
      # The image may have neither curl nor wget.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8070 &&
          printf 'GET /api/isalive HTTP/1.0\r\n\r\n' >&3 &&
          grep -q '^true' <&3
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 120s

volumes:
  library:
