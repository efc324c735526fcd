package binary

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

// longestGenerated bounds each wait, pause and lag that is generated for a binary. It
// outlasts a first backoff.
const longestGenerated = 1200 * time.Millisecond

// Races need steps that overlap the scheduler's work, so some scenarios hurry. The seed says
// which, in digits that the generator leaves at zero: a scenario that was written by hand or
// found in virtual time gives the scheduler its time.
const hasteUnit = 1_000_000

func gapOf(s scenario.Scenario, t Timing) time.Duration {
	return [...]time.Duration{t.Step, t.Step / 8, 0}[min(s.Seed/hasteUnit, 2)]
}

func (b *binary) Adapt(s scenario.Scenario) scenario.Scenario {
	if s.Seed < hasteUnit {
		s.Seed += hasteUnit * [...]uint32{0, 0, 1, 2}[s.Seed/2%4]
	}
	s.Start, s.Steps = slices.Clone(s.Start), mapDurations(s.Steps, func(d time.Duration) time.Duration { return min(d, longestGenerated) })
	for i, m := range s.Start {
		s.Start[i] = b.withoutYoungFields(m)
	}
	for i := range s.Steps {
		for _, m := range []**scenario.Manifest{&s.Steps[i].Create, &s.Steps[i].Recreate} {
			if *m != nil {
				adapted := b.withoutYoungFields(**m)
				*m = &adapted
			}
		}
	}
	return s
}

// inRealTime stretches a short time, which stands for a number of steps, to as many real ones.
func (l *play) inRealTime(d time.Duration) time.Duration {
	// The generator's next length, 80 ms, is meant as a time.
	const mostSteps = 15
	return max(d, min(d/run.StepGap, mostSteps)*l.gap)
}

// mapDurations returns a copy of the steps with each length of time changed.
func mapDurations(steps []scenario.Step, change func(time.Duration) time.Duration) []scenario.Step {
	steps = slices.Clone(steps)
	outage := func(o *scenario.Outage) *scenario.Outage {
		return &scenario.Outage{Resource: o.Resource, For: metav1.Duration{Duration: change(o.For.Duration)}}
	}
	for i, step := range steps {
		switch {
		case step.Wait != nil:
			steps[i].Wait = &metav1.Duration{Duration: change(step.Wait.Duration)}
		case step.Lag != nil:
			steps[i].Lag = outage(step.Lag)
		case step.Break != nil:
			steps[i].Break = outage(step.Break)
		case step.Pause != nil:
			pause := *step.Pause
			pause.For.Duration = change(pause.For.Duration)
			steps[i].Pause = &pause
		}
	}
	return steps
}

// heldUp returns the most time that the steps ask for.
func heldUp(steps []scenario.Step) (total time.Duration) {
	mapDurations(steps, func(d time.Duration) time.Duration {
		total += d
		return d
	})
	return total
}
