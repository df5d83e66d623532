package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

// Mode is how Redis is deployed. The values are those that Redis gives in HELLO.
type Mode string

// The modes.
const (
	Standalone Mode = "standalone"
	Cluster    Mode = "cluster"
	Sentinel   Mode = "sentinel"
)

// Connection says how to reach Redis.
type Connection struct {
	// URLs has the one Redis, some nodes of a Cluster, or some Sentinels. All
	// settings but the addresses come from the first.
	URLs []string
	Mode Mode
	// WaitReplicas is how many replicas must hold a write before it is acknowledged.
	WaitReplicas int
}

// Open returns a Store once Redis has answered. No error of it holds a password.
func Open(ctx context.Context, connection Connection, options Options) (*Store, error) {
	if connection.WaitReplicas < 0 {
		return nil, fault.Invalid("--wait-replicas", "must be 0 or more, not %d", connection.WaitReplicas)
	}
	client, addresses, err := connection.client()
	if err != nil {
		return nil, err
	}
	s, err := New(client, options)
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	s.failsOver, s.waitReplicas = connection.Mode != Standalone, connection.WaitReplicas
	if err := s.greet(ctx, connection.Mode); err != nil {
		_ = s.Close()
		// go-redis gives a line for each Sentinel.
		return nil, fmt.Errorf("cannot use Redis at %s: %s", strings.Join(addresses, ", "), strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return s, nil
}

// greet does not wait for a Redis that is away, so that a wrong address fails at once.
func (s *Store) greet(ctx context.Context, mode Mode) error {
	node, err := s.masterOf(ctx, s.programsKey())
	if err != nil {
		return err
	}
	hello, probe := redis.NewMapStringInterfaceCmd(ctx, "hello", 2), redis.NewIntCmd(ctx, "exists", s.programsKey())
	roundTrip(ctx, node, []redis.Cmder{hello, probe})
	switch actual, _ := hello.Val()["mode"].(string); {
	case mode == Standalone && (Mode(actual) == Cluster || Mode(actual) == Sentinel):
		return fmt.Errorf("it needs --redis-mode %s", actual)
	case errors.Is(probe.Err(), redis.Nil):
		return errors.New("no Sentinel knows a master of that master_name")
	case probe.Err() != nil && !redirected(probe.Err()):
		return probe.Err()
	}
	if unused, err := s.Unused(ctx); unused || err != nil {
		return err
	}
	if _, err := s.Program(ctx, checkin.DefaultProgram); err != nil {
		return err
	}
	if _, err := s.Programs(ctx); err != nil {
		s.log.WarnContext(ctx, "some programs cannot be read, and are not served", "error", err)
	}
	return nil
}
