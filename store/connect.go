package store

import (
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"daymark/internal/fault"
)

// go-redis would print a line for each failed dial. The error reaches the caller anyway.
func init() { logging.Disable() }

// Connection says how to reach Redis.
type Connection struct {
	URLs []string
}

// Connect returns a client for New. It does not wait for Redis to answer.
func Connect(connection Connection) (redis.UniversalClient, error) {
	if len(connection.URLs) != 1 {
		return nil, fault.Invalid("--redis", "takes one URL")
	}
	options, err := redis.ParseURL(connection.URLs[0])
	if err != nil {
		// The parser's message would repeat the URL, password and all.
		return nil, fault.Invalid("--redis", "is not a URL such as redis://127.0.0.1:6379")
	}
	return NewClient(options), nil
}

// NewClient returns a client for one Redis, set up as the store needs it.
func NewClient(options *redis.Options) *redis.Client {
	options.ContextTimeoutEnabled = true
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	options.DialerRetries = 1
	options.ReadTimeout = replyTimeout
	return redis.NewClient(options)
}
