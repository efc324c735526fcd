package generate

// Features drawn one by one seldom meet, and when they do the steps of the others dilute
// them. So some scenarios are about a single pair: something that holds pods back, and
// something else that narrows where they can go.

// focusPercent is the share of such scenarios.
const focusPercent = 35

// focusWeight is how much more often their own moves come.
const focusWeight = 2

// drawFocus returns the subjects of a focused scenario, or nil. It always takes the same
// number of draws.
func (g *generator) drawFocus() []*feature {
	focused := g.Intn(100) >= 100-focusPercent
	subject := pick(g,
		[]*feature{podAffinity}, []*feature{podAffinity}, []*feature{antiAffinity}, []*feature{antiAffinity}, []*feature{spread}, []*feature{spread},
		[]*feature{contention}, []*feature{contention, budgets}, []*feature{contention, budgets, namespaces}, []*feature{ports}, []*feature{requests},
	)
	other := pick(g, cordons, cordons, taints, nodeSelectors, nodeAffinity, namespaces, priorities, requests, lingering, antiAffinity, outsiders, probes)
	if !focused {
		return nil
	}
	return append(subject, other)
}

// isBackground reports whether a feature may be on whatever the focus.
func isBackground(f *feature) bool {
	return f.fault || f == basics || f == placedPods || f == userMaterial || f == customSteps
}
