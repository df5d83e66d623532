package conn

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
)

// Probe returns why Redis cannot serve, or nil. It tries once, and of a Cluster
// it asks only the node that holds the programs. That node says if the Cluster
// is down, and otherwise there are users to serve.
func (c *Conn) Probe(ctx context.Context) error {
	node, err := c.masterOf(ctx, c.keys.ProgramsKey())
	if err != nil {
		return Failure(err)
	}
	probe, hello := redis.NewIntCmd(ctx, "exists", c.keys.ProgramsKey()), redis.NewMapStringInterfaceCmd(ctx, "hello", 2)
	roundTrip(ctx, node, []redis.Cmder{probe, hello})
	switch {
	case redirected(probe.Err()):
		return nil
	case hello.Val()["role"] == "replica":
		c.findMaster(ctx, true)
		return fault.New(fault.Unavailable, "this Redis is a replica, and takes no writes")
	case probe.Err() != nil:
		return Failure(probe.Err())
	}
	return c.checkWait(ctx, node)
}

// Risks describes each setting under which a node can lose records.
func (c *Conn) Risks(ctx context.Context) (risks []string, err error) {
	nodes, err := c.masters(ctx)
	for _, node := range nodes {
		found, nodeErr := risksOf(ctx, node)
		risks, err = append(risks, found...), cmp.Or(err, nodeErr)
	}
	slices.Sort(risks)
	return slices.Compact(risks), err
}

// risksOf takes what it can from INFO, since most hosted services forbid CONFIG.
func risksOf(ctx context.Context, node target) (risks []string, err error) {
	info, config := redis.NewInfoCmd(ctx, "info"), redis.NewMapStringStringCmd(ctx, "config", "get", "save")
	roundTrip(ctx, node, []redis.Cmder{info, config})
	if info.Err() != nil {
		return nil, info.Err()
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" && info.Item("Memory", "maxmemory") != "0" {
		risks = append(risks, "Redis may evict keys when it is full, which loses data, and a call that is sent again after its receipt "+
			"is evicted pays twice: set maxmemory-policy to noeviction, not "+policy)
	}
	switch snapshots, known := config.Val()["save"]; {
	case info.Item("Persistence", "aof_enabled") == "1":
	case !known:
		risks = append(risks, "Redis may keep nothing on disk: appendonly is off, and it does not say whether it takes snapshots")
	case snapshots == "":
		risks = append(risks, "Redis keeps nothing on disk, so a restart loses every user: set appendonly to yes")
	}
	return risks, nil
}
