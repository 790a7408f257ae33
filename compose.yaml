# docs/docker.md explains this file. Put your own changes in compose.override.yaml.
name: beckon

services:
  beckon:
    build: .
    restart: unless-stopped
    # An init process collects what a killed ffmpeg or speech engine leaves running.
    init: true
    # Beckon waits up to 30 seconds for an alert that is under way.
    stop_grace_period: 45s
    environment:
      TZ: ${TZ:-UTC}
      BECKON_DASHBOARD_LISTEN: 0.0.0.0:${DASHBOARD_PORT:-8199}
    ports:
      # The port is the same on both sides, so that the links which Beckon prints work on the host.
      - 127.0.0.1:${DASHBOARD_PORT:-8199}:${DASHBOARD_PORT:-8199}
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/data
    # Temporary files hold members' words and voices, so they are kept in memory.
    tmpfs:
      - /tmp:mode=1777
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike the default driver, this one rotates the log.
    logging:
      driver: local

volumes:
  data:
