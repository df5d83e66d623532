package store

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	checkIns   prometheus.Counter
	conflicts  prometheus.Counter
	dataLosses prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(registry)
	return metrics{
		checkIns: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_check_ins_total",
			Help: "Days checked in through this server. Repeats are not counted.",
		}),
		conflicts: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_commit_conflicts_total",
			Help: "Commits that started again because another write came first.",
		}),
		dataLosses: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_data_losses_total",
			Help: "Times that this server found data gone from Redis, which stops writes.",
		}),
	}
}
