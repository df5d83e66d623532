package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func TestHistory(t *testing.T) {
	history := annReads("history { nodes { type reward { points } pointsAfter } }")
	keep := func(length int) step {
		return step{"", forceSave(fmt.Sprint("historyLength: ", length)), "default"}
	}
	tell(t, []story{
		{"it keeps the latest events, newest first", "cycle: [{points: 10}] historyLength: 3", then(daily("05-01", 3, "ann"),
			step{"", annGets("k", "points: -4"), "ADJUSTED 26 0"},
			step{"", history, "BALANCE_ADJUSTED -4 26 CHECKED_IN 10 30 CHECKED_IN 10 20"},
			keep(1),
			step{"", history, "BALANCE_ADJUSTED -4 26"},
			step{"", annReads("history(first: 101) { nodes { type } }"), "BAD_USER_INPUT"},
			step{"", annReads(`history(after: "nonsense") { nodes { type } }`), "BAD_USER_INPUT"},
		)},
		{"it is off by default", "cycle: [{points: 10}]", then(daily("05-01", 1, "ann"), keep(5), step{"", history, ""})},
		{"it goes with the user", "historyLength: 3", then(daily("05-01", 2, "ann"),
			step{"", annCalls("eraseUser", "", "erased"), "true"},
			step{"", history, ""},
		)},
	})
}

func TestHistoryPagesDoNotShiftAndMatchTheFeed(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		server := site.ServeAt(t, utc("05-01"))
		saveRules(t, server.Client, "historyLength: 100")
		for i := range 7 {
			server.Do(t, annGets(fmt.Sprint(i), "points: 1"), nil)
		}
		type event struct{ ID, UserID string }
		var feed struct{ Events struct{ Events []event } }
		server.Into(t, &feed, "{ events { events { id userId } } }", nil)

		var paged []event
		for after, more := any(nil), true; more; {
			var page struct {
				User struct {
					History struct {
						Nodes    []event
						PageInfo struct {
							HasNextPage bool
							EndCursor   string
						}
					}
				}
			}
			server.Into(t, &page, `query($after: String) { user(userId: "ann") {
				history(first: 3 after: $after) { nodes { id userId } pageInfo { hasNextPage endCursor } } } }`, apitest.Vars{"after": after})
			history := page.User.History
			paged, after, more = append(paged, history.Nodes...), history.PageInfo.EndCursor, history.PageInfo.HasNextPage
			server.Do(t, annGets(fmt.Sprint("meanwhile", len(paged)), "points: 1"), nil)
		}
		slices.Reverse(paged)
		assert.Equal(t, feed.Events.Events, paged)
	})
}
