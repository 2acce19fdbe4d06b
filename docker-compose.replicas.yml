# Several GROBIDs, of about 4 GB each. lectern finds them all under the name `grobid`.
#
#     GROBID_REPLICAS=4 docker compose -f docker-compose.yml -f docker-compose.replicas.yml up -d
services:
  grobid:
    ports: !reset [] # replicas cannot share a published port
    deploy:
      replicas: ${GROBID_REPLICAS:-2}
