# Fogline with PostgreSQL. See docs/game-team/running.md#containers.
services:
  fogline:
    build: .
    environment:
      FOGLINE_DATABASE_URL: postgresql://fogline@database/fogline
      # Outside the URL, where it would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password, in a file named .env}
    ports:
      - 127.0.0.1:${FOGLINE_PORT:-8000}:8000
    volumes:
      - files:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 40s # requests get 30 seconds to finish, and the settler 5

  database:
    image: postgres:17 # no newer than the pg_dump in Fogline's image
    environment:
      POSTGRES_USER: fogline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password, in a file named .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fogline]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
  files:
