# Put DISCORD_TOKEN=... in deploy/.env, then: docker compose up -d --build
name: pippish
services:
  pippish:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in deploy/.env}
      PIPPISH_CONTACT: ${PIPPISH_CONTACT:-}
      PIPPISH_ENGINES: ${PIPPISH_ENGINES:-2}
    # Allow a gigabyte for each engine, and no less than two.
    mem_limit: ${PIPPISH_MEMORY:-2g}
    volumes:
      - data:/data
    # This restarts on a bad token too. Pippish holds itself to ten starts an hour.
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
