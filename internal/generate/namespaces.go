package generate

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

const (
	teamLabel      = "team"
	namespace      = "ns1"
	emptyNamespace = "ns2"
)

// teamState is what the steps so far have made of the namespaces' labels.
type teamState struct {
	of map[string]string
	// selected says that some pod's term reads them.
	selected bool
}

var namespaces = &Feature{
	Percent: 15,
	Setup: []func(*Generator) scenario.Step{func(g *Generator) scenario.Step {
		g.Namespaces = append(g.Namespaces, namespace)
		Set(&g.teams.of, namespace, Pick(g, "x", "y"))
		return Create(&v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{teamLabel: g.teams.of[namespace]}}})
	}},
	Moves: []Move{
		{Weight: 1, Do: (*Generator).switchTeam},
		// It holds no pod: a namespace would take its own along at once, which no real one does.
		keep(1, func(g *Generator) *v1.Namespace {
			return &v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: emptyNamespace, Labels: map[string]string{teamLabel: Pick(g, "x", "y")}}}
		}),
		// A label matters only once something selects by it.
		{Weight: 20, When: func(g *Generator) bool { return g.teams.selected }, Do: (*Generator).switchTeam},
	},
}

func (g *Generator) teamSelector() *metav1.LabelSelector {
	g.teams.selected = true
	return &metav1.LabelSelector{MatchLabels: map[string]string{teamLabel: "x"}}
}

// switchTeam moves a namespace into what teamSelector selects, or out of it.
func (g *Generator) switchTeam() scenario.Step {
	name, team := Pick(g, namespace, v1.NamespaceDefault), "x"
	if g.teams.of[name] == team {
		team = "y"
	}
	Set(&g.teams.of, name, team)
	return setTeam(name, team)
}

func setTeam(name, team string) scenario.Step {
	return scenario.Step{Update: &scenario.Update{Ref: scenario.Ref{Kind: "Namespace", Name: name}, Labels: map[string]*string{teamLabel: &team}}}
}
