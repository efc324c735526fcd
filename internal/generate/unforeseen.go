package generate

import (
	"fmt"

	fuzz "github.com/google/gofuzz"
	v1 "k8s.io/api/core/v1"
)

// unforeseen has gofuzz fill the fields that no other feature draws. No rule reads them, but a plugin
// may: an image's name, a node's kernel, a security context. Those that the API checks against
// each other stay empty.
var unforeseen = &Feature{
	Percent: 10, Background: true,
	Pod: func(g *Generator, pod *v1.Pod) {
		spec, main := &pod.Spec, &pod.Spec.Containers[0]
		fill(g, &spec.Hostname, &spec.Subdomain, &spec.AutomountServiceAccountToken, &spec.EnableServiceLinks, &spec.HostIPC,
			&spec.ShareProcessNamespace, &spec.ImagePullSecrets, &spec.ReadinessGates, &spec.SecurityContext,
			&main.Image, &main.Command, &main.Args, &main.WorkingDir, &main.Env, &main.Stdin, &main.TTY, &main.ImagePullPolicy)
	},
	Node: func(g *Generator, node *v1.Node) {
		fill(g, &node.Annotations, &node.Spec.ProviderID, &node.Status.NodeInfo, &node.Status.Images, &node.Status.RuntimeHandlers, &node.Status.Features)
	},
}

// fill sets about half of the fields, with one draw for them all.
func fill(g *Generator, fields ...any) {
	// A few words, so that one object's field meets another's, and each is a valid name.
	word := func(c fuzz.Continue) string { return fmt.Sprint("w", c.Intn(3)) }
	fuzzer := fuzz.NewWithSeed(int64(g.Intn(1<<16))).NilChance(0.3).NumElements(1, 2).Funcs(
		func(text *string, c fuzz.Continue) { *text = word(c) },
		func(number *int64, c fuzz.Continue) { *number = 1 + c.Int63n(1<<30) },
		func(kind *v1.PodConditionType, c fuzz.Continue) {
			*kind = v1.PodConditionType("example.com/" + word(c))
		},
		func(policy *v1.PullPolicy, c fuzz.Continue) {
			*policy = []v1.PullPolicy{v1.PullAlways, v1.PullNever, v1.PullIfNotPresent}[c.Intn(3)]
		},
		func(variable *v1.EnvVar, c fuzz.Continue) { *variable = v1.EnvVar{Name: word(c), Value: word(c)} },
		func(image *v1.ContainerImage, c fuzz.Continue) {
			*image = v1.ContainerImage{Names: []string{word(c) + ":latest"}, SizeBytes: c.Int63n(2 << 30)}
		},
		func(context *v1.PodSecurityContext, c fuzz.Continue) {
			user := c.Int63n(1 << 16)
			*context = v1.PodSecurityContext{RunAsUser: &user}
			c.Fuzz(&context.RunAsNonRoot)
		},
	)
	for _, field := range fields {
		var wanted bool
		if fuzzer.Fuzz(&wanted); wanted {
			fuzzer.Fuzz(field)
		}
	}
}
