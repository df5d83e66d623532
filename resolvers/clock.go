package resolvers

import (
	"context"

	"daymark/graph"
)

func (m mutation) SetClock(_ context.Context, in graph.SetClockInput) (*graph.SetClockPayload, error) {
	return &graph.SetClockPayload{Now: in.To}, m.store.SetClock(in.To)
}
