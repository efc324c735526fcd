// Package vocabulary reads a plugin's source for the labels, annotations, resources and words that it looks for.
//
// It goes by syntax alone, since checking the types of a package that imports Kubernetes takes many seconds.
// What it misses or gets wrong only costs the search time.
package vocabulary

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Vocabulary is in the order of the source.
type Vocabulary struct {
	Keys      []Key
	Resources []string
	// Words holds the constants that something is compared with.
	Words []Word
}

// Key is that of a label or an annotation.
type Key struct {
	Name       string
	Annotation bool
	On         Owner
	// Values is empty for a key whose value is only passed on, and so may name an object.
	Values []string
}

// Owner says which objects have a key.
type Owner int

// The owners. Unknown is any but nodes.
const (
	Unknown Owner = iota
	Pods
	Nodes
	Others
)

// Word is a constant, with the name of the variable or field that it is compared with, in lower case.
type Word struct{ Text, Beside string }

// Read takes the files that hold the plugins' factories. It reads their packages, and the functions of
// their modules that those name. A file that is not there adds nothing.
func Read(files []string) Vocabulary {
	r := &reader{seen: map[*ast.FuncDecl]bool{}}
	for _, file := range files {
		m := findModule(filepath.Dir(file))
		if m == nil {
			continue
		}
		r.named, r.reachable = map[string]bool{}, nil
		own := m.load(filepath.Dir(file), file)
		r.follow(own)
		for grew := true; grew; {
			grew = false
			for _, p := range r.reachable {
				for _, f := range p.functions {
					if !r.seen[f.FuncDecl] && (p == own || r.named[f.Name.Name]) {
						r.seen[f.FuncDecl], grew = true, true
						r.read(f)
					}
				}
			}
		}
	}
	return r.Vocabulary
}

type reader struct {
	Vocabulary
	// reachable holds the module's packages that the plugin imports, and named the names that it has used.
	reachable []*pkg
	named     map[string]bool
	seen      map[*ast.FuncDecl]bool
}

func (r *reader) follow(p *pkg) {
	if slices.Contains(r.reachable, p) {
		return
	}
	r.reachable = append(r.reachable, p)
	for _, path := range p.imports {
		if p.module.holds(path) {
			r.follow(p.module.imported(path))
		}
	}
}

// parsed holds fitting values for a key whose function calls one of these.
var parsed = map[string][]string{
	"Atoi": numbers, "ParseInt": numbers, "ParseUint": numbers[:5], "ParseFloat": {"1", "0.5", "2", "0"}, "ParseBool": {"true", "false"},
	"ParseQuantity": {"1", "2", "500m", "1Gi"}, "ParseDuration": {"1s", "10s", "2m"},
}

var numbers = []string{"1", "2", "0", "10", "1000", "-1"}

var isWord = regexp.MustCompile(`^[\w./-]{1,63}$`)

func (r *reader) read(f function) {
	var keys []Key
	var values []string
	key := func(holder ast.Expr, field string, name ast.Expr) {
		text, constant := f.file.constant(name)
		switch field = strings.TrimPrefix(strings.TrimPrefix(field, "Get"), "Has"); {
		case !constant:
		case strings.HasPrefix(field, "Label"), strings.HasPrefix(field, "Annotation"):
			keys = append(keys, Key{Name: text, Annotation: field[0] == 'A', On: f.ownerOf(holder)})
		case slices.Contains([]string{"Requests", "Limits", "Allocatable", "Capacity", "ScalarResources"}, field):
			r.Resources = append(r.Resources, text)
		}
	}
	compare := func(operand, constant ast.Expr) {
		if text, ok := f.file.constant(constant); ok && isWord.MatchString(text) {
			_, name := lastName(operand)
			values, r.Words = append(values, text), append(r.Words, Word{text, strings.ToLower(name)})
		}
	}
	ast.Inspect(f.FuncDecl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			r.named[node.Name] = true
		case *ast.IndexExpr:
			holder, field := lastName(node.X)
			key(holder, field, node.Index)
		case *ast.CallExpr:
			_, name := lastName(node.Fun)
			if values = append(values, parsed[name]...); (name == "HasLabel" || name == "HasAnnotation") && len(node.Args) == 2 {
				key(node.Args[0], name, node.Args[1])
			}
		case *ast.BinaryExpr:
			if node.Op == token.EQL || node.Op == token.NEQ {
				compare(node.X, node.Y)
				compare(node.Y, node.X)
			}
		case *ast.SwitchStmt:
			for _, clause := range node.Body.List {
				for _, value := range clause.(*ast.CaseClause).List {
					compare(node.Tag, value)
				}
			}
		}
		return true
	})
	for _, key := range keys {
		key.Values = values
		r.Keys = append(r.Keys, key)
	}
}

// lastName splits a.b.C or a.b.C() into a.b and C.
func lastName(e ast.Expr) (holder ast.Expr, name string) {
	switch e := e.(type) {
	case *ast.CallExpr:
		return lastName(e.Fun)
	case *ast.SelectorExpr:
		return e.X, e.Sel.Name
	case *ast.Ident:
		return nil, e.Name
	}
	return nil, ""
}

var podWord, nodeWord = regexp.MustCompile(`(?i)pod(\(\))?$`), regexp.MustCompile(`(?i)node(\(\))?$`)

// ownerOf goes by the type of a parameter, or else by the name of what holds the key.
func (f function) ownerOf(holder ast.Expr) Owner {
	if holder == nil {
		return Unknown
	}
	text, otherwise := strings.TrimSuffix(types.ExprString(holder), ".ObjectMeta"), Unknown
	for _, parameter := range f.Type.Params.List {
		if slices.ContainsFunc(parameter.Names, func(name *ast.Ident) bool { return name.Name == text }) {
			if text = types.ExprString(parameter.Type); !strings.Contains(text, ".Object") {
				otherwise = Others
			}
		}
	}
	switch {
	case podWord.MatchString(text):
		return Pods
	case nodeWord.MatchString(text):
		return Nodes
	}
	return otherwise
}
