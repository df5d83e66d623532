schema:
  - graph/*.graphql

# internal/server/graphql applies these before an operation runs.
directives:
  roles: { skip_runtime: true }
  opens: { skip_runtime: true }
  anyProgram: { skip_runtime: true }
  cost: { skip_runtime: true }
  length: { skip_runtime: true }

exec:
  filename: graph/exec.gen.go
  package: graph
model:
  filename: graph/models.gen.go
  package: graph

omit_slice_element_pointers: true
omit_complexity: true
omit_gqlgen_version_in_file_notice: true
omit_root_models: true
skip_mod_tidy: true
skip_validation: true

# The schema's types are the domain's own, so nothing is copied between layers.
autobind:
  - daymark/store
  - daymark/store/analytics
  - daymark/store/boards
  - daymark/checkin
  - daymark/checkin/days

models:
  ID: { model: github.com/99designs/gqlgen/graphql.ID }
  Int: { model: daymark/graph.Int }
  Date: { model: daymark/graph.Date }
  DateTime: { model: daymark/graph.DateTime }

  Viewer: { model: daymark/internal/auth.Caller }
  Role: { model: daymark/store/access.Role }
  Access: { model: daymark/store/access.Access }
  AccessInput: { model: daymark/store/access.Input }
  CreateKeyPayload: { model: daymark/store/access.NewKey }
  AuditEntry: { model: daymark/store/audit.Entry }
  AuditPage: { model: daymark/store/audit.Page }
  Event:
    fields:
      actor: { resolver: true }

  Program:
    fields:
      gifts: { resolver: true }
      revision: { fieldName: SavedRevision }
  User:
    fields:
      displayName: { resolver: true }
      group: { resolver: true }
      streak: { fieldName: StreakOf }
      excused: { fieldName: ExcusedAhead }
      history: { resolver: true }
  UndoDayStatus: { model: daymark/checkin.Status }
  UndoDayPayload: { model: daymark/store.Result }
  CheckInStatus: { model: daymark/checkin.Status }
  MakeUpStatus: { model: daymark/checkin.Status }
  ClaimStatus: { model: daymark/checkin.Status }
  BalanceStatus: { model: daymark/checkin.Status }
  CheckInPayload: { model: daymark/store.Result }
  MakeUpPayload: { model: daymark/store.Result }
  ClaimPayload: { model: daymark/store.Result }
  BalancePayload: { model: daymark/store.Result }
  UserPayload: { model: daymark/store.Result }
  UpdateUserInput:
    fields:
      displayName: { omittable: true }
      timeZone: { omittable: true }
      hidden: { omittable: true }
      group: { omittable: true }
      locked: { omittable: true }
      suspended: { omittable: true }

  Leaderboard:
    fields:
      entry: { resolver: true }
      around: { resolver: true }
  LeaderboardEntry: { model: daymark/store/boards.Entry }
  LeaderboardEdge: { model: daymark/store/boards.Edge }
  LeaderboardConnection: { model: daymark/store/boards.EntryPage }

  ContestInput: { model: daymark/checkin.Contest }
  ContestPrizeInput: { model: daymark/checkin.ContestPrize }
  LeagueInput: { model: daymark/checkin.League }
  ContestTables: { model: daymark/store/contests.Tables }
  TierSeats: { model: daymark/store/contests.TierSeats }
  Standings:
    model: daymark/store/contests.Standings
    fields:
      entry: { resolver: true }

  Analytics:
    fields:
      lifecycle: { resolver: true }
      retention: { resolver: true }
      survival: { resolver: true }
  DateRange: { model: daymark/checkin/days.Range }
  UserIdPage: { model: daymark/store/analytics.UserIDPage }

  EventPage: { model: daymark/store/events.Page }

  RewardInput: { model: daymark/checkin.Reward }
  ItemInput: { model: daymark/checkin.Item }
  MilestoneInput: { model: daymark/checkin.Milestone }
  GiftInput: { model: daymark/checkin.Gift }
  GiftPrizeInput: { model: daymark/checkin.GiftPrize }
  Gift: { model: daymark/store/stock.Gift }
  GiftPrize: { model: daymark/store/stock.Prize }
  ExpiringPoints: { model: daymark/checkin.Lot }
  Ledger: { model: daymark/store/ledger.Ledger }
  LedgerLine: { model: daymark/store/ledger.Line }
  BonusInput: { model: daymark/checkin.Bonus }
  DateSpan: { model: daymark/checkin/days.Range }
  Weekday:
    model: daymark/checkin/days.Weekday
    enum_values:
      MONDAY: { value: daymark/checkin/days.Monday }
      TUESDAY: { value: daymark/checkin/days.Tuesday }
      WEDNESDAY: { value: daymark/checkin/days.Wednesday }
      THURSDAY: { value: daymark/checkin/days.Thursday }
      FRIDAY: { value: daymark/checkin/days.Friday }
      SATURDAY: { value: daymark/checkin/days.Saturday }
      SUNDAY: { value: daymark/checkin/days.Sunday }
  # checkin.Program.Set takes these by name, and so tells null from a field that is left out.
  ProgramInput: { model: "map[string]any" }
  MakeUpRulesInput: { model: "map[string]any" }
