package analytics_test

import (
	"encoding/csv"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
)

// The log is imported by the command, and read long after its last purchase.
func TestEveryFigureOfTheCDNOWLogAgreesWithSetArithmetic(t *testing.T) {
	path, server := apitest.PublicData(t, "cdnow-sample.csv"), redistest.New(t)
	s := openForAudience(t, storetest.On(server), 0)
	storetest.SaveProgram(t, s, checkin.DefaultProgram, func(p *checkin.Program) {
		p.Partitions, p.TimeZone, p.WeekStart, p.Tags = 3, audienceZone, days.Sunday, audienceTags
	})
	imported := apitest.Site{Flags: []string{"--redis", server.URL()}}.Run(t, "import", path)
	require.Zero(t, imported.Code, imported.Stderr)

	m := readPurchases(t, path)
	m.weekStart = time.Sunday
	for id := range m.days {
		if id[len(id)-1] < '3' {
			m.retag(t, s, store.Call{Program: checkin.DefaultProgram, UserID: id}, "ios", true)
		}
	}
	all := analyticsOf(t, s, checkin.DefaultProgram)
	m.checkActiveSpan(t, all)
	ios := analytics.SegmentInput{Tag: new("ios")}
	onIOS, err := all.Where(ios)
	require.NoError(t, err)

	quarter := days.Range{From: days.Date(1997, 1, 1), To: days.Date(1997, 3, 31)}
	fortnight := days.Range{From: quarter.From + 40, To: quarter.From + 53}
	for a, m := range map[*analytics.Analytics]*audience{all: m, onIOS: m.only(ios)} {
		require.Greater(t, len(m.days), 600)
		m.checkCounts(t, a, quarter)
		m.checkSeries(t, a, quarter, 1)
		m.checkSeries(t, a, quarter, 30)
		m.checkStickiness(t, a, quarter)
		m.checkSurvival(t, a, quarter, 15)
		m.checkSegment(t, a, analytics.SegmentInput{Not: &analytics.SegmentInput{AnyDay: &fortnight}}, 1000, "19339", "01760")
		for unit, days := range map[days.Unit]days.Range{days.UnitDay: fortnight, days.UnitWeek: quarter, days.UnitMonth: quarter} {
			m.checkLifecycle(t, a, days, unit)
			m.checkRetention(t, a, days, unit, 8, analytics.RetainedExactly)
			m.checkRetention(t, a, days, unit, 8, analytics.RetainedOnOrAfter)
		}
	}
}

func readPurchases(t *testing.T, path string) *audience {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	m := newAudience(0)
	for _, row := range rows[1:] {
		date, err := time.Parse(time.DateOnly, row[1])
		require.NoError(t, err)
		m.days[row[0]] = append(m.days[row[0]], days.Day(date.Unix()/(24*60*60)))
	}
	return m
}
