package analytics_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/transfer"
)

// audience is what a program's users did, in a form that needs no bitmap. Each
// of its methods answers a question by going through the users one by one.
type audience struct {
	today     days.Day
	days      map[string][]days.Day
	noFirst   map[string]bool
	earliest  days.Day
	weekStart time.Weekday
	// tags has the tags of each user, even of one who has not checked in.
	tags map[string]map[string]bool
}

// It is Wednesday 12 February 2025 in the audience's zone, and still the 11th in UTC.
const (
	audienceNow  = "2025-02-11T20:00:00Z"
	audienceZone = "Asia/Tokyo"
)

var (
	audienceToday = days.Date(2025, 2, 12)
	audienceTags  = []string{"ios", "vip"}
)

func newAudience(dayCount int) *audience {
	return &audience{
		today: audienceToday, earliest: audienceToday - days.Day(dayCount), weekStart: time.Monday,
		days: map[string][]days.Day{}, noFirst: map[string]bool{}, tags: map[string]map[string]bool{},
	}
}

func openForAudience(t *testing.T, engine storetest.Engine, chunkBits int) *store.Store {
	return engine.Open(t, store.Options{ChunkBits: chunkBits, Clock: clock.StoppedAt(storetest.Instant(t, audienceNow))})
}

// readers maps each store to its *analytics.Reader, as a server has one of each.
var readers sync.Map

func analyticsOf(t *testing.T, s *store.Store, program string) *analytics.Analytics {
	reader, _ := readers.LoadOrStore(s, analytics.NewReader(s))
	a, err := reader.(*analytics.Reader).Analytics(t.Context(), program)
	require.NoError(t, err)
	return a
}

// change does one random thing to a user, in the store and in the audience.
func (m *audience) change(t *testing.T, r *rand.Rand, s *store.Store, call store.Call) {
	var err error
	switch id := call.UserID; r.IntN(18) {
	case 0:
		_, err = s.EraseUser(t.Context(), call.Program, id)
		delete(m.days, id)
		delete(m.noFirst, id)
		delete(m.tags, id)
	case 1:
		// This takes a number without checking in, which leaves an unused bit.
		_, err = s.UpdateUser(t.Context(), call, checkin.Profile{Hidden: new(true)})
	case 2:
		zone := []string{"Pacific/Pago_Pago", "Europe/Paris", "Pacific/Kiritimati"}[r.IntN(3)]
		if len(m.days[id]) == 0 {
			_, err = s.UpdateUser(t.Context(), call, checkin.Profile{TimeZone: &zone})
		}
	case 3:
		_, err = s.Adjust(t.Context(), call, checkin.Adjustment{Freezes: 1})
	case 4, 5, 6:
		var result *store.Result
		result, err = s.CheckIn(t.Context(), call, checkin.Visit{})
		require.NoError(t, err)
		m.days[id] = append(m.days[id], result.User.Today)
	case 7, 8, 9, 10:
		m.retag(t, s, call, audienceTags[r.IntN(2)], r.IntN(5) > 0)
	case 11:
		var result *store.Result
		result, err = s.CheckIn(t.Context(), call, checkin.Visit{At: new(s.Now(t.Context()).AddDate(0, 0, -1-r.IntN(6)))})
		require.NoError(t, err)
		if result.Status == checkin.StatusCheckedIn {
			m.days[id] = append(m.days[id], result.Date)
		}
	case 12:
		if dates := m.days[id]; len(dates) > 0 && slices.Min(dates) < slices.Max(dates) {
			undone := []days.Day{slices.Min(dates), slices.Max(dates)}[r.IntN(2)]
			_, err = s.UndoDay(t.Context(), call, undone, false)
			m.days[id] = slices.DeleteFunc(dates, func(day days.Day) bool { return day == undone })
		}
	default:
		_, err = s.Import(t.Context(), call.Program, id, m.drawPast(r, id))
	}
	require.NoError(t, err)
}

func (m *audience) retag(t *testing.T, s *store.Store, call store.Call, tag string, carried bool) {
	profile := checkin.Profile{RemoveTags: []string{tag}}
	if carried {
		profile = checkin.Profile{AddTags: []string{tag}}
	}
	_, err := s.UpdateUser(t.Context(), call, profile)
	require.NoError(t, err)
	if m.tags[call.UserID] == nil {
		m.tags[call.UserID] = map[string]bool{}
	}
	m.tags[call.UserID][tag] = carried
}

func (m *audience) drawPast(r *rand.Rand, id string) (past checkin.Past) {
	past.FirstDayUnknown = len(m.days[id]) == 0 && r.IntN(6) == 0
	habit := []float64{0.05, 0.4, 0.95}[r.IntN(3)]
	for day := m.earliest + days.Day(r.IntN(int(m.today-m.earliest))); day < m.today; day++ {
		entry := checkin.EntryOn(day)
		switch {
		case day%23 == 0 || r.Float64() > habit: // Some days have nobody at all.
			continue
		case r.IntN(10) == 0 && len(m.days[id]) > 0 && day > slices.Min(m.days[id]) && day < m.today-1:
			// Yesterday is left out, since it has not ended in every user's zone.
			entry.State = []checkin.DayState{checkin.StateMadeUp, checkin.StateFrozen}[r.IntN(2)]
		default:
			m.days[id] = append(m.days[id], day)
			m.noFirst[id] = m.noFirst[id] || past.FirstDayUnknown
		}
		past.Entries = append(past.Entries, entry)
	}
	return past
}

func (m *audience) drawRange(r *rand.Rand) days.Range {
	from := m.earliest - 5 + days.Day(r.IntN(int(m.today-m.earliest)+10))
	return days.Range{From: from, To: from + days.Day(r.IntN([]int{1, 4, 20, 70}[r.IntN(4)]))}
}

func (m *audience) drawSegment(r *rand.Rand, depth int) analytics.SegmentInput {
	some := func() (list []analytics.SegmentInput) {
		for range 1 + r.IntN(4) {
			list = append(list, m.drawSegment(r, depth-1))
		}
		return list
	}
	switch days := m.drawRange(r); r.IntN(4 + min(depth, 1)*6) {
	case 0:
		return analytics.SegmentInput{AnyDay: &days}
	case 1:
		return analytics.SegmentInput{EveryDay: &days}
	case 2:
		return analytics.SegmentInput{FirstCheckIn: &days}
	case 3:
		return analytics.SegmentInput{Tag: &audienceTags[r.IntN(2)]}
	case 4:
		return analytics.SegmentInput{And: some()}
	case 5:
		return analytics.SegmentInput{Or: some()}
	case 6, 7:
		return analytics.SegmentInput{Xor: some()}
	}
	return analytics.SegmentInput{Not: new(m.drawSegment(r, depth-1))}
}

func (m *audience) who(is func(id string) bool) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(m.days)), func(id string) bool { return !is(id) })
}

func (m *audience) count(is func(id string) bool) int { return len(m.who(is)) }

func (m *audience) daysIn(id string, dates days.Range) int {
	seen := map[days.Day]bool{}
	for _, day := range m.days[id] {
		if dates.Contains(day) {
			seen[day] = true
		}
	}
	return len(seen)
}

func (m *audience) active(id string, days days.Range) bool {
	return slices.ContainsFunc(m.days[id], days.Contains)
}

func (m *audience) activeUsers(days days.Range) int {
	return m.count(func(id string) bool { return m.active(id, days) })
}

func (m *audience) joined(id string, days days.Range) bool {
	return !m.noFirst[id] && days.Contains(slices.Min(m.days[id]))
}

func (m *audience) matches(id string, in analytics.SegmentInput) bool {
	among := func(list []analytics.SegmentInput) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(in analytics.SegmentInput) bool { return !m.matches(id, in) }))
	}
	switch {
	case len(m.days[id]) == 0:
		return false
	case in.AnyDay != nil:
		return m.active(id, *in.AnyDay)
	case in.EveryDay != nil:
		return m.daysIn(id, *in.EveryDay) == in.EveryDay.Days()
	case in.FirstCheckIn != nil:
		return m.joined(id, *in.FirstCheckIn)
	case in.Tag != nil:
		return m.tags[id][*in.Tag]
	case in.And != nil:
		return among(in.And) == len(in.And)
	case in.Or != nil:
		return among(in.Or) > 0
	case in.Xor != nil:
		return among(in.Xor)%2 == 1
	}
	return !m.matches(id, *in.Not)
}

// load fills the default program. Users join in the order of their numbers, so
// the bitmap of each day is longer than the last.
func (m *audience) load(t *testing.T, s *store.Store, users, partitions int) {
	rules := checkin.NewProgram(checkin.DefaultProgram)
	rules.Partitions, rules.TimeZone, rules.Leaderboards = partitions, audienceZone, nil
	loader, err := transfer.Load(t.Context(), s, rules)
	require.NoError(t, err)
	r := rand.New(rand.NewPCG(1, 2))
	for n := range users {
		id := fmt.Sprint(n)
		for day := m.earliest + days.Day(n*int(m.today-m.earliest)/users); day < m.today; day++ {
			if len(m.days[id]) == 0 || r.IntN(3) == 0 {
				m.days[id] = append(m.days[id], day)
			}
		}
		record := checkin.Record{WrittenAt: s.Now(t.Context())}
		record.CheckedIn = days.Of(m.days[id]...)
		require.NoError(t, loader.Add(t.Context(), id, record))
	}
	require.NoError(t, loader.Publish(t.Context()))
}
