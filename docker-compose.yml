# `docker compose up -d --wait` starts GROBID where lectern looks for it by default.
# It needs about 4 GB of memory, and refuses connections while it loads its models.
services:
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
