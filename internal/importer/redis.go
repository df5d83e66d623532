package importer

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"

	"daymark/store"
)

// dial connects to a Redis, or to the whole Cluster that it is a node of: a
// scan of that node alone would quietly miss most days.
func dial(ctx context.Context, address string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(store.RedisURL(address))
	if _, quotesPassword := errors.AsType[*url.Error](err); quotesPassword {
		return nil, errors.New("not a URL such as redis://user:password@host:6379/0")
	}
	if err != nil {
		return nil, err
	}
	options.Protocol = 2
	node := redis.NewClient(options)
	mode, err := modeOf(ctx, node)
	if err == nil && mode != "cluster" {
		return node, nil
	}
	if err := errors.Join(err, node.Close()); err != nil {
		return nil, err
	}
	return redis.NewClusterClient(&redis.ClusterOptions{
		Addrs: []string{options.Addr}, Username: options.Username, Password: options.Password, TLSConfig: options.TLSConfig,
	}), nil
}

// modeOf asks HELLO, which no ACL can forbid. A Redis before 6 has neither.
func modeOf(ctx context.Context, node *redis.Client) (string, error) {
	hello := redis.NewMapStringInterfaceCmd(ctx, "hello", 2)
	err := node.Process(ctx, hello)
	if redis.HasErrorPrefix(err, "unknown command") {
		info := node.InfoMap(ctx, "server")
		return info.Item("Server", "redis_mode"), info.Err()
	}
	mode, _ := hello.Val()["mode"].(string)
	return mode, err
}

// scan returns the names that match glob, sorted, each once.
func scan(ctx context.Context, client redis.UniversalClient, glob string) ([]string, error) {
	var mutex sync.Mutex
	names := map[string]bool{}
	scanNode := func(ctx context.Context, node *redis.Client) error {
		keys := node.Scan(ctx, 0, glob, 1000).Iterator()
		for name := range keys.Vals(ctx) {
			mutex.Lock()
			names[name] = true
			mutex.Unlock()
		}
		return keys.Err()
	}
	var err error
	switch client := client.(type) {
	case *redis.ClusterClient:
		err = client.ForEachMaster(ctx, scanNode)
	case *redis.Client:
		err = scanNode(ctx, client)
	}
	return slices.Sorted(maps.Keys(names)), err
}
