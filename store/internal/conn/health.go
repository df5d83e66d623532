package conn

import (
	"cmp"
	"context"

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

// Master is what a master says of the settings under which it can lose data.
type Master struct {
	EvictionPolicy         string
	AppendOnly, Replicated bool
}

// Masters asks each master with INFO, since most hosted services forbid CONFIG. With an
// error it still returns those that answered.
func (c *Conn) Masters(ctx context.Context) (masters []Master, err error) {
	nodes, err := c.masters(ctx)
	for _, node := range nodes {
		info := redis.NewInfoCmd(ctx, "info")
		roundTrip(ctx, node, []redis.Cmder{info})
		if err = cmp.Or(err, info.Err()); info.Err() == nil {
			masters = append(masters, Master{
				EvictionPolicy: info.Item("Memory", "maxmemory_policy"),
				AppendOnly:     info.Item("Persistence", "aof_enabled") == "1",
				Replicated:     cmp.Or(info.Item("Replication", "connected_slaves"), "0") != "0" || info.Item("Replication", "role") == "slave",
			})
		}
	}
	return masters, Failure(err)
}
