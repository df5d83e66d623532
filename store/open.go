package store

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/commit"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
	"daymark/store/internal/tables"
)

type (
	// Connection says how to reach Redis.
	Connection = conn.Connection
	// Mode is how Redis is deployed.
	Mode = conn.Mode
	// Setting names something that is given to Open.
	Setting = conn.Setting
	// SettingError says what is wrong with a Setting.
	SettingError = conn.SettingError
)

// The modes.
const (
	Standalone = conn.Standalone
	Cluster    = conn.Cluster
	Sentinel   = conn.Sentinel
)

// The settings.
const (
	URLSetting          = conn.URLSetting
	ModeSetting         = conn.ModeSetting
	WaitReplicasSetting = conn.WaitReplicasSetting
	PrefixSetting       = conn.PrefixSetting
)

// RedisURL turns a valkey:// or valkeys:// URL into one that go-redis reads.
func RedisURL(text string) string { return conn.RedisURL(text) }

// Open returns a Store once Redis has answered. No error of it holds a password.
func Open(ctx context.Context, connection Connection, options Options) (*Store, error) {
	s, err := newStore(options)
	if err != nil {
		return nil, err
	}
	opened, err := conn.Open(ctx, connection, s.connOptions())
	if err != nil {
		return nil, err
	}
	s.use(opened)
	if err := s.checkPrograms(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// checkPrograms refuses data of a later release, and warns of programs that are
// damaged. Data of an earlier release is left for package migrate to find.
func (s *Store) checkPrograms(ctx context.Context) error {
	_, err := s.findProgram(ctx, checkin.DefaultProgram)
	if _, unreadable := errors.AsType[*UnreadableError](err); !unreadable && err != nil || errors.Is(err, layout.ErrNewer) {
		return err
	}
	if _, err := s.StoredPrograms(ctx); err != nil && !errors.Is(err, layout.ErrOlder) {
		s.Log.WarnContext(ctx, "some programs cannot be read, and are not served", "error", err)
	}
	return nil
}

// NewClient returns a client for one Redis, set up as the store needs it.
func NewClient(options *redis.Options) *redis.Client { return conn.NewClient(options) }

// New returns a Store that takes over client, and closes it in Close.
func New(client redis.UniversalClient, options Options) (*Store, error) {
	s, err := newStore(options)
	if err != nil {
		return nil, err
	}
	s.use(conn.New(client, s.connOptions()))
	return s, nil
}

func (s *Store) use(redis *conn.Conn) {
	s.Redis, s.Safety.Redis, s.commits = redis, redis, commit.NewSender(redis, s.Log)
	s.seats = tables.NewSeats(redis)
}

func (s *Store) connOptions() conn.Options {
	return conn.Options{Keys: s.Keys, Log: s.Log, TestClock: s.clock.Stopped(), AllowWrite: s.Safety.AllowWrite}
}
