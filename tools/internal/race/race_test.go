package race_test

import (
	"testing"
	"time"

	"github.com/schedshake/schedshake/tools/internal/race"
)

func TestAMissCountsAsTheLimit(t *testing.T) {
	rows := [][]race.Times{
		{{1, 9, 0.5}, {2, 2, race.Missed}},
		{{7.5}, {race.Missed}},
		{{race.Missed}, {race.Missed}},
	}
	if got, want := race.Gains(race.Modes("code,order"), rows, time.Minute), "Without code, order, the search takes 4.00 times as long, over 2 bugs.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
