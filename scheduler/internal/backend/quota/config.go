package quota

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Bounds on a configuration, far above real use, so that no edit can keep a reload busy.
const (
	maxConfigBytes    = 64 << 10
	maxQueues         = 256
	maxResources      = 32
	maxQuantityLength = 40
	maxExponentLength = 3
)

// Spec is one queue as it is configured.
type Spec struct {
	Name, Parent                    string
	Capability, Deserved, Guarantee resources.List
}

type document struct {
	Queues []struct {
		Name       string            `yaml:"name"`
		Parent     string            `yaml:"parent"`
		Capability map[string]string `yaml:"capability"`
		Deserved   map[string]string `yaml:"deserved"`
		Guarantee  map[string]string `yaml:"guarantee"`
	} `yaml:"queues"`
}

// Parse reads a configuration. Empty text has no queues.
func Parse(text string) ([]Spec, error) {
	if len(text) > maxConfigBytes {
		return nil, fmt.Errorf("the configuration is over %d bytes", maxConfigBytes)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	var doc document
	if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return nil, errors.New("the configuration has more than one document")
	}
	if len(doc.Queues) > maxQueues {
		return nil, fmt.Errorf("there are over %d queues", maxQueues)
	}
	specs := make([]Spec, len(doc.Queues))
	for i, q := range doc.Queues {
		capability, capabilityErr := parseList(q.Capability)
		deserved, deservedErr := parseList(q.Deserved)
		guarantee, guaranteeErr := parseList(q.Guarantee)
		if err := errors.Join(capabilityErr, deservedErr, guaranteeErr); err != nil {
			return nil, fmt.Errorf("queue %q: %w", q.Name, err)
		}
		specs[i] = Spec{Name: q.Name, Parent: q.Parent, Capability: capability, Deserved: deserved, Guarantee: guarantee}
	}
	return specs, nil
}

func parseList(texts map[string]string) (resources.List, error) {
	if len(texts) > maxResources {
		return nil, fmt.Errorf("a list has over %d resources", maxResources)
	}
	var list resources.List
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		amount, err := parseAmount(texts[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		list = append(list, resources.Entry{Name: v1.ResourceName(name), Amount: amount})
	}
	return list, nil
}

func parseAmount(text string) (resources.Amount, error) {
	// ParseQuantity would work out 1e-999999999 digit by digit.
	exponent := strings.IndexAny(text, "eE")
	if len(text) > maxQuantityLength || exponent >= 0 && len(text)-exponent-1 > maxExponentLength {
		return resources.Amount{}, errors.New("the quantity is out of range")
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return resources.Amount{}, err
	}
	amount := resources.FromQuantity(quantity)
	if quantity.Sign() < 0 || !amount.Exact() {
		return resources.Amount{}, fmt.Errorf("%s is not between 0 and %g", text, resources.Largest)
	}
	return amount, nil
}
