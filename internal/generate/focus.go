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
	subjects := [][]*feature{
		{podAffinity}, {podAffinity}, {antiAffinity}, {antiAffinity}, {spread}, {spread},
		{contention}, {contention, budgets}, {contention, budgets, namespaces}, {ports}, {requests},
	}
	// A target with queues and gangs has about as much code in them as in all its filters.
	if g.Queues {
		subjects = append(subjects, []*feature{queues}, []*feature{queues}, []*feature{queues}, []*feature{queues}, []*feature{queues, contention},
			[]*feature{queues, contention}, []*feature{queues, extremes})
	}
	if g.Gangs {
		subjects = append(subjects, []*feature{gangs}, []*feature{gangs}, []*feature{gangs, queues})
	}
	// The members of a native group are placed in one cycle, each beside those before it.
	if podGroups.needs(&g.Config) {
		for _, rule := range []*feature{podAffinity, antiAffinity, spread, ports, requests, contention} {
			subjects = append(subjects, []*feature{podGroups, rule}, []*feature{podGroups, rule})
		}
	}
	if speaksVolcano(&g.Config) {
		subjects = append(subjects, []*feature{volcanoQueues}, []*feature{volcanoQueues}, []*feature{volcanoQueues, contention},
			[]*feature{volcanoQueues, volcanoOddQueues}, []*feature{volcanoQueues, extremes}, []*feature{volcanoGroups},
			[]*feature{volcanoGroups, contention}, []*feature{volcanoGroups, volcanoQueues}, []*feature{volcanoGroups, volcanoQueues},
			[]*feature{volcanoGroups, volcanoQueues, contention}, []*feature{volcanoRivals}, []*feature{volcanoRivals}, []*feature{volcanoRivals},
			[]*feature{volcanoRivals}, []*feature{volcanoRivals, budgets})
	}
	subject := pick(g, subjects...)
	other := pick(g, cordons, cordons, taints, nodeSelectors, nodeAffinity, namespaces, priorities, requests, lingering, antiAffinity, outsiders, probes)
	if !focused {
		return nil
	}
	return append(subject, other)
}

// isBackground reports whether a feature may be on whatever the focus.
func isBackground(f *feature) bool {
	return f.fault || f == basics || f == volcanoBasics || f == yunikornBasics || f == bestEffort || f == placedPods || f == lingering || f == userMaterial || f == customSteps
}
