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
func (g *Generator) drawFocus() []*Feature {
	focused := g.Intn(100) >= 100-focusPercent
	subjects := [][]*Feature{
		{podAffinity}, {podAffinity}, {antiAffinity}, {antiAffinity}, {spread}, {spread},
		{Contention}, {Contention, Budgets}, {Contention, Budgets, namespaces}, {ports}, {requests}, {preferences},
	}
	for _, claims := range []*Feature{volumes, devices} {
		if claims.needs(&g.Config) {
			subjects = append(subjects, []*Feature{claims})
		}
	}
	// The members of a native group are placed in one cycle, each beside those before it.
	if podGroups.needs(&g.Config) {
		for _, rule := range []*Feature{podAffinity, antiAffinity, spread, ports, requests, Contention} {
			subjects = append(subjects, []*Feature{podGroups, rule}, []*Feature{podGroups, rule})
		}
	}
	subjects = append(subjects, g.Dialect.Subjects...)
	subject := Pick(g, subjects...)
	other := Pick(g, cordons, cordons, taints, nodeSelectors, nodeAffinity, namespaces, priorities, requests, lingering, antiAffinity, outsiders, probes)
	if !focused {
		return nil
	}
	return append(subject, other)
}
