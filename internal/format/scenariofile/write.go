package scenariofile

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Marshal returns the scenario as a file that Parse reads back.
func Marshal(s scenario.Scenario) ([]byte, error) {
	return marshal(document{Version: formatVersion, Scenario: s})
}

// MarshalManifest returns the object as a file that kubectl reads.
func MarshalManifest(m scenario.Manifest) ([]byte, error) { return marshal(m) }

func marshal[T document | scenario.Manifest](value T) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	root, err := toNode(decoder)
	if err != nil {
		return nil, err
	}
	tidy(root, "")
	root.Style = 0
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(root), encoder.Close())
	return out.Bytes(), err
}

// toNode converts the next JSON value, keeping the order of its keys.
func toNode(decoder *json.Decoder) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{}
	switch token := token.(type) {
	case json.Delim:
		if node.Kind = yaml.SequenceNode; token == '{' {
			node.Kind = yaml.MappingNode
		}
		for decoder.More() {
			child, err := toNode(decoder)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = decoder.Token()
		return node, err
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}, nil
	case string:
		node.SetString(token)
		// YAML 1.1, which kubectl reads, takes these for booleans.
		oldBool := slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(token))
		if oldBool || token == "<<" || strings.TrimLeft(token, " \t\n") != token {
			node.Style = yaml.DoubleQuotedStyle
		}
		return node, nil
	}
	return node, node.Encode(token)
}

// blankFields names the structs that the API types always write, even when they
// hold nothing. An empty selector, by contrast, has a meaning.
var blankFields = []string{"spec", "status", "resources", "nodeInfo", "daemonEndpoints", "lastProbeTime", "lastHeartbeatTime", "lastTransitionTime"}

// flowWidth is the longest text that stands on one line, in braces.
const flowWidth = 72

// tidy drops blank fields, puts short values on one line, and returns the width
// of the node on one line.
func tidy(node *yaml.Node, key string) int {
	width := len(node.Value) + 2
	if strings.Contains(node.Value, "\n") {
		return flowWidth
	}
	if key == "patch" || isCustomResource(node) {
		// Here null and empty values have a meaning that we cannot know.
		key = "patch"
	}
	var kept []*yaml.Node
	for i := 0; i < len(node.Content); i++ {
		child := node.Content[i]
		if node.Kind == yaml.SequenceNode {
			width += tidy(child, key)
			kept = append(kept, child)
			continue
		}
		i++
		value, childKey := node.Content[i], child.Value
		if key == "patch" {
			childKey = key
		} else if slices.Contains(blankFields, childKey) && !isFreeForm(key) && isBlank(value) {
			continue
		}
		width += len(child.Value) + 2 + tidy(value, childKey)
		kept = append(kept, child, value)
	}
	node.Content = kept
	isListOfSteps := node.Kind == yaml.SequenceNode && (key == "steps" || key == "start")
	if node.Kind != yaml.ScalarNode && width < flowWidth && !isListOfSteps && key != "steps" {
		node.Style = yaml.FlowStyle
	}
	return width
}

// isFreeForm reports whether users choose the keys of the mapping under key.
func isFreeForm(key string) bool {
	return slices.Contains([]string{"labels", "annotations", "matchLabels", "nodeSelector", "data"}, key)
}

func isCustomResource(node *yaml.Node) bool {
	// Unstructured objects are written in the order of their keys, and typed ones
	// begin with their kind.
	return node.Kind == yaml.MappingNode && len(node.Content) > 0 && node.Content[0].Value == "apiVersion"
}

// isBlank reports whether the node is null, or a mapping that holds only what
// Go writes for unset fields of a node's status.
func isBlank(node *yaml.Node) bool {
	if node.Kind != yaml.MappingNode {
		return node.Tag == "!!null"
	}
	for i := 1; i < len(node.Content); i += 2 {
		key, value := node.Content[i-1].Value, node.Content[i]
		blankText := value.Kind == yaml.ScalarNode && (value.Value == "" || key == "Port" && value.Value == "0")
		blankPart := (key == "kubeletEndpoint" || slices.Contains(blankFields, key)) && isBlank(value)
		if !blankText && !blankPart {
			return false
		}
	}
	return true
}
