package generate

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

const (
	teamLabel = "team"
	namespace = "ns1"
)

// teamState is what the steps so far have made of the namespaces' labels.
type teamState struct {
	of map[string]string
	// selected says that some pod's term reads them.
	selected bool
}

var namespaces = &feature{
	percent: 15,
	setup: []func(*generator) scenario.Step{func(g *generator) scenario.Step {
		g.namespaces = append(g.namespaces, namespace)
		set(&g.teams.of, namespace, pick(g, "x", "y"))
		return create(&v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{teamLabel: g.teams.of[namespace]}}})
	}},
	moves: []move{
		{weight: 1, do: (*generator).switchTeam},
		// A label matters only once something selects by it.
		{weight: 20, when: func(g *generator) bool { return g.teams.selected }, do: (*generator).switchTeam},
	},
}

func (g *generator) teamSelector() *metav1.LabelSelector {
	g.teams.selected = true
	return &metav1.LabelSelector{MatchLabels: map[string]string{teamLabel: "x"}}
}

// switchTeam moves a namespace into what teamSelector selects, or out of it.
func (g *generator) switchTeam() scenario.Step {
	name, team := pick(g, namespace, v1.NamespaceDefault), "x"
	if g.teams.of[name] == team {
		team = "y"
	}
	set(&g.teams.of, name, team)
	return scenario.Step{Update: &scenario.Update{Ref: scenario.Ref{Kind: "Namespace", Name: name}, Labels: map[string]*string{teamLabel: &team}}}
}
