# The whole cluster: `docker compose up --build`, then open http://127.0.0.1:8000.
name: pisti

x-service: &service
  image: pisti:local
  pull_policy: never # the secrets container builds it
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: &environment
    PISTI_KAFKA_SERVERS: kafka:9092
    PISTI_CALLERS_FILE: /secrets/grpc/callers
  volumes: ["grpc-keys:/secrets/grpc:ro"]
  depends_on: &dependencies
    keys: { condition: service_completed_successfully }
    secrets: { condition: service_completed_successfully }
    kafka: { condition: service_started }

x-service-with-database: &service-with-database
  <<: *service
  environment: &environment-with-database
    <<: *environment
    PISTI_DATABASE_URL: postgresql://pisti@postgres:5432/pisti
    PISTI_DATABASE_PASSWORD_FILE: /secrets/database/password
  volumes: ["grpc-keys:/secrets/grpc:ro", "database-secret:/secrets/database:ro"]
  depends_on:
    <<: *dependencies
    postgres: { condition: service_started }

services:
  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: *environment
      PISTI_CALLER_KEY_FILE: /secrets/grpc/gateway.key
      PISTI_SIGNING_KEY_FILE: /secrets/gateway/signing-key
    volumes: ["grpc-keys:/secrets/grpc:ro", "gateway-secret:/secrets/gateway:ro"]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]

  accounts:
    <<: *service-with-database
    command: [serve, accounts]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/accounts.key

  matchmaking:
    <<: *service-with-database
    command: [serve, matchmaking]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/matchmaking.key

  table:
    <<: *service-with-database
    command: [serve, table]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/table.key

  wallet:
    <<: *service-with-database
    command: [serve, wallet]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/wallet.key

  league:
    <<: *service-with-database
    command: [serve, league]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/league.key

  chat:
    <<: *service-with-database
    command: [serve, chat]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/chat.key

  integrity:
    <<: *service-with-database
    command: [serve, integrity]
    environment:
      <<: *environment-with-database
      PISTI_CALLER_KEY_FILE: /secrets/grpc/integrity.key

  inbox:
    <<: *service-with-database
    command: [serve, inbox]

  bots:
    <<: *service
    command: [serve, bots]

  # Generates the secrets on the first start, and leaves them alone afterwards.
  secrets:
    image: pisti:local
    build: { context: ., dockerfile: deploy/Dockerfile }
    pull_policy: build
    entrypoint: [python, /opt/pisti/secret_files.py]
    command: [/secrets/gateway/signing-key, /secrets/database/password]
    network_mode: none
    healthcheck: { disable: true }
    volumes: ["gateway-secret:/secrets/gateway", "database-secret:/secrets/database"]

  keys:
    image: pisti:local
    pull_policy: never
    command: [keys, /secrets/grpc]
    network_mode: none
    healthcheck: { disable: true }
    volumes: ["grpc-keys:/secrets/grpc"]
    depends_on:
      secrets: { condition: service_completed_successfully }

  postgres:
    image: postgres:17-alpine
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    environment:
      POSTGRES_USER: pisti
      POSTGRES_PASSWORD_FILE: /secrets/database/password
    volumes: ["postgres:/var/lib/postgresql/data", "database-secret:/secrets/database:ro"]
    depends_on:
      secrets: { condition: service_completed_successfully }

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: "1000"
      KAFKA_HEAP_OPTS: -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]

volumes:
  grpc-keys:
  gateway-secret:
  database-secret:
  postgres:
  kafka:
