package analytics_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
)

// withIdleUsers returns a store whose default program has given out so many
// numbers. That is all that the budget goes by.
func withIdleUsers(t *testing.T, users, partitions int) *store.Store {
	engine := storetest.On(redistest.New(t))
	engine.GiveOutNumbers(t, users, partitions)
	return openForAudience(t, engine, 0)
}

var pastYear = days.Range{From: audienceToday - 365, To: audienceToday}

func TestAYearOfAMillionUsersIsWithinOneBudget(t *testing.T) {
	for _, partitions := range []int{1, 16} {
		t.Run(fmt.Sprint(partitions, " partitions"), func(t *testing.T) {
			a := analyticsOf(t, withIdleUsers(t, 1_000_000, partitions), checkin.DefaultProgram)
			_, err := a.ActiveSeries(t.Context(), pastYear.From, pastYear.To, 30)
			require.NoError(t, err)
			_, err = a.Retention(t.Context(), pastYear, days.UnitMonth, 12, analytics.RetainedExactly)
			require.NoError(t, err)
		})
	}
}

func TestAQuestionOverTheBudgetIsRefused(t *testing.T) {
	a := analyticsOf(t, withIdleUsers(t, 128_000_000, 16), checkin.DefaultProgram)
	ctx, decade := t.Context(), days.Range{From: audienceToday - days.MaxRangeDays + 1, To: audienceToday}
	segment, err := a.Segment(analytics.SegmentInput{Or: slices.Repeat([]analytics.SegmentInput{{EveryDay: &pastYear}}, 20)})
	require.NoError(t, err)
	errorOf := func(_ any, err error) error { return err }
	for question, err := range map[string]error{
		"activeUsers":  errorOf(a.ActiveUsers(ctx, decade.From, decade.To)),
		"activeSeries": errorOf(a.ActiveSeries(ctx, decade.From, decade.To, 30)),
		"lifecycle":    errorOf(a.Lifecycle(ctx, decade, days.UnitWeek, everyStage)),
		"retention":    errorOf(a.Retention(ctx, pastYear, days.UnitDay, 90, analytics.RetainedExactly)),
		"stickiness":   errorOf(a.Stickiness(ctx, decade.From, decade.To)),
		"count":        errorOf(segment.Count(ctx)),
		"userIds":      errorOf(segment.UserIDs(ctx, 1, nil)),
	} {
		assert.Equal(t, fault.BadUserInput, fault.CodeOf(err), question)
		assert.ErrorContains(t, err, "narrow from and to", question)
	}

	_, err = a.ActiveUsers(ctx, audienceToday-6, audienceToday)
	assert.NoError(t, err, "what was refused is not paid for")
	_, err = segment.Contains(ctx, "ann")
	assert.NoError(t, err)
}

func TestARequestHasOneBudget(t *testing.T) {
	s := withIdleUsers(t, 128_000_000, 16)
	// A page is charged for every chunk that it may have to search. Two of these fit.
	page := func(ctx context.Context) error {
		a, err := analytics.NewReader(s).Analytics(ctx, checkin.DefaultProgram)
		require.NoError(t, err)
		segment, err := a.Segment(analytics.SegmentInput{EveryDay: &days.Range{From: audienceToday - 1000, To: audienceToday}})
		require.NoError(t, err)
		_, err = segment.UserIDs(ctx, 1, nil)
		return err
	}
	request := analytics.WithBudget(t.Context())
	require.NoError(t, page(request))
	require.NoError(t, page(request))
	assert.Equal(t, fault.BadUserInput, fault.CodeOf(page(request)))
	assert.NoError(t, page(analytics.WithBudget(t.Context())))
}
