package strictyaml

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Decode stores the node in the value that into points to. The Go type decides
// what a scalar means, so `no` and `1.10` stay as typed where text is expected.
func (f *File) Decode(node *yaml.Node, into any) error {
	return f.decodePlain(Resolve(node), reflect.ValueOf(into).Elem(), "the document")
}

func (f *File) decode(node *yaml.Node, value reflect.Value, name string) error {
	node = Resolve(node)
	if f.Special != nil {
		if handled, err := f.Special(node, value.Addr().Interface()); handled || err != nil {
			return err
		}
	}
	return f.decodePlain(node, value, name)
}

func (f *File) decodePlain(node *yaml.Node, value reflect.Value, name string) error {
	if IsNull(node) {
		return nil
	}
	if custom, ok := value.Addr().Interface().(json.Unmarshaler); ok {
		return f.decodeCustom(node, custom, name)
	}
	switch kind := value.Kind(); {
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return f.decode(node, value.Elem(), name)
	case kind == reflect.Struct:
		return f.decodeStruct(node, value, name)
	case kind == reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		return f.eachEntry(node, name, func(key, child *yaml.Node) error {
			element := reflect.New(value.Type().Elem()).Elem()
			err := f.decode(child, element, key.Value)
			value.SetMapIndex(reflect.ValueOf(key.Value).Convert(value.Type().Key()), element)
			return err
		})
	case kind == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
		data, err := base64.StdEncoding.DecodeString(node.Value)
		if err != nil || node.Kind != yaml.ScalarNode {
			return f.Errorf(node, "%s must be base64 text", name)
		}
		value.SetBytes(data)
		return nil
	case kind == reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return f.Errorf(node, "%s must be a list", name)
		}
		value.Set(reflect.MakeSlice(value.Type(), len(node.Content), len(node.Content)))
		for i, child := range node.Content {
			if err := f.decode(child, value.Index(i), "an item of "+name); err != nil {
				return err
			}
		}
		return nil
	case kind == reflect.String:
		if node.Kind != yaml.ScalarNode {
			return f.Errorf(node, "%s must be text", name)
		}
		value.SetString(node.Value)
		return nil
	case kind == reflect.Bool:
		if node.Decode(value.Addr().Interface()) != nil {
			return f.Errorf(node, "%s must be true or false, not %q", name, node.Value)
		}
		return nil
	default:
		fraction := node.ShortTag() == "!!float" && !value.CanFloat()
		if fraction || node.Decode(value.Addr().Interface()) != nil {
			return f.Errorf(node, "%s must be a whole number that fits %s, not %q", name, kind, node.Value)
		}
		return nil
	}
}

func (f *File) decodeStruct(node *yaml.Node, value reflect.Value, name string) error {
	fields := fieldsOf(value.Type())
	return f.eachEntry(node, name, func(key, child *yaml.Node) error {
		index, ok := fields[key.Value]
		if !ok {
			err := f.Errorf(key, "unknown field %q in %s", key.Value, name)
			if err.UnknownField = key.Value; f.Unknown != nil {
				return f.Unknown(err, maps.Keys(fields))
			}
			return err
		}
		return f.decode(child, value.FieldByIndex(index), key.Value)
	})
}

// CheckKeys refuses a mapping in which a key appears twice. It is for one that is read
// with Field, which would see only the first.
func (f *File) CheckKeys(node *yaml.Node, name string) error {
	return f.eachEntry(Resolve(node), name, func(_, _ *yaml.Node) error { return nil })
}

func (f *File) eachEntry(node *yaml.Node, name string, visit func(key, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return f.Errorf(node, "%s must be a mapping", name)
	}
	seen := map[string]bool{}
	for _, entry := range entries(node) {
		switch {
		case entry.key.Kind != yaml.ScalarNode:
			return f.Errorf(entry.key, "a key in %s is not text", name)
		case seen[entry.key.Value] && entry.merged:
			continue
		case seen[entry.key.Value]:
			return f.Errorf(entry.key, "%q appears twice in %s", entry.key.Value, name)
		}
		seen[entry.key.Value] = true
		if err := visit(entry.key, entry.value); err != nil {
			return err
		}
	}
	return nil
}

// maxExponentDigits bounds a quantity such as 1e999999999, which parses at once
// and then takes hours to compare.
const maxExponentDigits = 2

func (f *File) decodeCustom(node *yaml.Node, into json.Unmarshaler, name string) error {
	plain, err := f.plain(node, name)
	if err != nil {
		return err
	}
	if _, ok := into.(*resource.Quantity); ok && node.Kind == yaml.ScalarNode {
		// As text, since a float64 would round it.
		plain = node.Value
		_, exponent, _ := strings.Cut(strings.ToLower(node.Value), "e")
		if len(strings.TrimLeft(exponent, "+-0")) > maxExponentDigits && strings.Trim(exponent, "+-0123456789") == "" {
			return f.Errorf(node, "%s: the exponent of %q is too large", name, node.Value)
		}
	}
	data, err := json.Marshal(plain)
	if err == nil {
		err = into.UnmarshalJSON(data)
	}
	if err != nil {
		return f.Errorf(node, "%s: bad value %q: %v", name, node.Value, err)
	}
	return nil
}

// plain converts a node to the values that encoding/json works with.
func (f *File) plain(node *yaml.Node, name string) (any, error) {
	switch node = Resolve(node); node.Kind {
	case yaml.MappingNode:
		result := map[string]any{}
		return result, f.eachEntry(node, name, func(key, child *yaml.Node) (err error) {
			result[key.Value], err = f.plain(child, key.Value)
			return err
		})
	case yaml.SequenceNode:
		result := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if result[i], err = f.plain(child, name); err != nil {
				return nil, err
			}
		}
		return result, nil
	}
	switch node.ShortTag() {
	case "!!null", "!!bool", "!!int", "!!float":
		var result any
		err := node.Decode(&result)
		if number, ok := result.(float64); err != nil || ok && (math.IsInf(number, 0) || math.IsNaN(number)) {
			return nil, f.Errorf(node, "%s: bad value %q", name, node.Value)
		}
		return result, nil
	}
	return node.Value, nil
}

var fieldCache sync.Map // reflect.Type to map[string][]int

// fieldsOf maps a struct's JSON names to field indexes, through inlined structs.
func fieldsOf(t reflect.Type) map[string][]int {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.(map[string][]int)
	}
	fields := map[string][]int{}
	for i := range t.NumField() {
		field := t.Field(i)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			for inner, index := range fieldsOf(field.Type) {
				fields[inner] = append([]int{i}, index...)
			}
		case name == "" && field.IsExported():
			fields[field.Name] = []int{i}
		case name != "-" && field.IsExported():
			fields[name] = []int{i}
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
