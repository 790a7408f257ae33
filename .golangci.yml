version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - forbidigo
    - gochecknoglobals
    - gochecknoinits
    - gocritic
    - lll
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait for an event
        - pattern: ^time\.(Now|Since|Until)$
          msg: read the store's clock, or use clock.Stopwatch
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point only down the layers of docs/architecture.md.
    depguard:
      rules:
        whatsmeow:
          files: ["**/*.go", "!$test", "!**/internal/whatsapp/**", "!**/internal/watest/**", "!**/e2e/**"]
          deny:
            - { pkg: go.mau.fi, desc: only the whatsapp package speaks to WhatsApp }
        sql:
          files: ["**/*.go", "!$test", "!**/internal/store/**", "!**/internal/postgres/**", "!**/internal/whatsapp/**", "!**/internal/watest/**", "!**/internal/storetest/**"]
          deny:
            - { pkg: database/sql, desc: SQL lives in the store }
        test-support:
          files: ["**/*.go", "!$test", "!**/internal/watest/**", "!**/internal/modeltest/**", "!**/internal/storetest/**", "!**/e2e/**"]
          deny:
            - { pkg: beckon/internal/watest, desc: for tests only }
            - { pkg: beckon/internal/modeltest, desc: for tests only }
            - { pkg: beckon/internal/programtest, desc: for tests only }
            - { pkg: beckon/internal/storetest, desc: for tests only }
        wiring:
          files: ["**/internal/**", "!$test", "!**/internal/{cli,evaluate}/**"]
          deny:
            - { pkg: beckon/internal/cli, desc: only main calls the command line }
            - { pkg: beckon/internal/daemon, desc: only the command line builds the daemon }
            - { pkg: beckon/internal/evaluate, desc: only the command line evaluates }
        below-edges:
          files:
            - "**/internal/{ingest,command,answer,tool,recall,digest,remind,gap,infer,control,senses,library,forget,backfill,community,transcript,lesson,note,checklist,organiser,language,outbox,store,jobs}/**"
            - "!$test"
          deny:
            - { pkg: beckon/internal/whatsapp, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/phone, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/web, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/speech, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/docreader, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/mcp, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/monitor, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/doctor, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/setup, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/service, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/chatexport, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/importing, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/backup, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/restore, desc: edges are reached through interfaces }
            - { pkg: beckon/internal/model/, desc: edges are reached through interfaces }
        state:
          files: ["**/internal/{store,jobs,postgres}/**", "!$test"]
          list-mode: lax
          allow: [beckon/internal/postgres, beckon/internal/lazyregexp, beckon/internal/clock, beckon/internal/phrase, beckon/internal/scratch, beckon/internal/chat, beckon/internal/document, beckon/internal/model$, beckon/internal/terms, beckon/internal/throttle, beckon/internal/trigger]
          deny:
            - { pkg: beckon/, desc: state imports only pure packages }
        pure:
          files:
            - "**/internal/{calendar,terminal,trigger,media,document,when,poll,schedule,terms,period,throttle,clock,disk,prompts,markup,secret,phrase,config,chat,lazyregexp}/**"
            - "**/internal/model/*.go"
            - "!$test"
          list-mode: lax
          allow: [beckon/internal/calendar, beckon/internal/chat, beckon/internal/phrase, beckon/internal/model$, beckon/internal/schedule, beckon/internal/lazyregexp]
          deny:
            - { pkg: beckon/, desc: pure packages import only the shared values }
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct tag can't be wrapped, and a test's table reads best with a case on each line.
      - { linters: [lll], source: '`.*help:"' }
      - { linters: [lll], path: _test\.go }
      # The linter allows a global regexp.MustCompile, and this is the same constant, compiled later.
      - { linters: [gochecknoglobals], source: '= lazyregexp\.New\(' }
      # Only the core must use the store's clock. Its watch on the database's files runs in real time.
      - linters: [forbidigo]
        text: store's clock
        path-except: internal/(store|language|ingest|outbox|command|answer|tool|infer|transcript|lesson|note|checklist|organiser|recall|digest|remind|gap|senses|library|backfill|forget|community|control)/
      - { linters: [forbidigo], text: store's clock, path: (_test|store/probe|store/restore)\.go }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [beckon]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
