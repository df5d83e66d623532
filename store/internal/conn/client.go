package conn

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// go-redis would print a line for each failed dial. The error reaches the caller anyway.
func init() { logging.Disable() }

// The parsers' own messages would repeat the URL, password and all.
var errNotURL = badURL("is not a URL such as redis://127.0.0.1:6379 or rediss://user:password@host:6379, " +
	"with a password's punctuation escaped and only options that its mode knows")

// client also returns the addresses that it will start from.
func (c Connection) client() (client, []string, error) {
	if strings.Contains(strings.Join(c.URLs, ""), "#") {
		return nil, nil, errNotURL // The start of a password would be taken for a port.
	}
	switch c.Mode {
	case Cluster:
		return clusterClient(c.URLs)
	case Sentinel:
		return sentinelClient(c.URLs)
	}
	options, err := parseEach(c.URLs, redis.ParseURL)
	if err != nil {
		return nil, nil, err
	}
	if len(options) > 1 {
		return nil, nil, badURL("takes one URL, unless the mode is cluster or sentinel")
	}
	return newSingle(options[0]), []string{options[0].Addr}, nil
}

// RedisURL turns valkey:// and valkeys://, which Valkey's clients and hosts
// write, into the schemes that go-redis knows.
func RedisURL(text string) string {
	if rest, ok := strings.CutPrefix(text, "valkey"); ok {
		return "redis" + rest
	}
	return text
}

func parseEach[Options any](urls []string, parse func(string) (*Options, error)) (all []*Options, _ error) {
	for _, text := range urls {
		options, err := parse(RedisURL(text))
		if err != nil {
			return nil, errNotURL
		}
		all = append(all, options)
	}
	return all, nil
}

// NewClient returns a client for one Redis, set up as the store needs it.
func NewClient(options *redis.Options) *redis.Client {
	options.ContextTimeoutEnabled = true
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	options.MaxRetries, options.DialerRetries = -1, 1
	options.ReadTimeout, options.DialTimeout = replyTimeout, replyTimeout
	return redis.NewClient(options)
}

func clusterClient(urls []string) (client, []string, error) {
	all, err := parseEach(urls, redis.ParseClusterURL)
	if err != nil {
		return nil, nil, err
	}
	// ParseClusterURL passes over a path, which is either a database or the rest of a password.
	for _, text := range urls {
		if u, _ := url.Parse(text); strings.Trim(u.Path, "/0") != "" {
			return nil, nil, badURL("has a path, but a Cluster has only database 0")
		}
	}
	options := all[0]
	for _, other := range all[1:] {
		options.Addrs = append(options.Addrs, other.Addrs...)
	}
	options.NewClient = NewClient
	options.ContextTimeoutEnabled, options.ReadTimeout = true, replyTimeout
	options.MaxRedirects = 1
	// The policies refuse some commands in a pipeline, and need COMMAND in the ACL.
	options.DisableRoutingPolicies = true
	// A write decides by what it reads, so no read may go to a replica.
	options.ReadOnly, options.RouteByLatency, options.RouteRandomly = false, false, false
	return redis.NewClusterClient(options), options.Addrs, nil
}

func sentinelClient(urls []string) (client, []string, error) {
	all, err := parseEach(urls, redis.ParseFailoverURL)
	if err != nil {
		return nil, nil, err
	}
	options := all[0]
	for _, other := range all[1:] {
		options.SentinelAddrs = append(options.SentinelAddrs, other.SentinelAddrs...)
		options.MasterName = cmp.Or(options.MasterName, other.MasterName)
	}
	if options.MasterName == "" {
		return nil, nil, badURL("must name the master, as in redis://127.0.0.1:26379?master_name=mymaster")
	}
	if options.Username == "" && options.Password == "" {
		options.Username, options.Password = options.SentinelUsername, options.SentinelPassword
	}
	options.ContextTimeoutEnabled = true
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaxRetries, options.DialerRetries = -1, 1
	options.ReadTimeout, options.DialTimeout = replyTimeout, replyTimeout
	options.ReplicaOnly, options.RouteByLatency, options.RouteRandomly = false, false, false
	return redis.NewFailoverClient(options), options.SentinelAddrs, nil
}
