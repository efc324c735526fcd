// Package compat holds the tests of what docs/compatibility.md promises.
package compat

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write api.txt anew")

// The source is only parsed, so the modules of the targets are covered without a build.
func TestTheExportedAPIIsTheSavedOne(t *testing.T) {
	var lines []string
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Base(path)
		switch {
		case err != nil || path == "..":
			return err
		case entry.IsDir() && (name[0] == '.' || slices.Contains([]string{"internal", "testdata", "examples", "cmd", "vendor", "scheduler", "tools"}, name)):
			return fs.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, feature := range features(file) {
			lines = append(lines, strings.TrimPrefix(filepath.Dir(path), "../")+": "+feature+"\n")
		}
		return nil
	})
	slices.Sort(lines)
	if err == nil && *update {
		err = os.WriteFile("api.txt", []byte(strings.Join(lines, "")), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(slices.Collect(strings.Lines(string(read(t, "api.txt")))), lines); diff != "" {
		t.Errorf("a line that goes breaks a promise, and one that comes makes one; if that is meant, run go test ./compat -update:\n%s", diff)
	}
}

// features has a line for each exported name, without the names of parameters.
func features(file *ast.File) (lines []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		if f, ok := node.(*ast.FuncType); ok {
			dropNames(f.Params)
			dropNames(f.Results)
		}
		return true
	})
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			name, exported := d.Name.Name, d.Name.IsExported()
			if d.Recv != nil {
				receiver := types.ExprString(d.Recv.List[0].Type)
				name, exported = "("+receiver+") "+name, exported && ast.IsExported(strings.TrimPrefix(receiver, "*"))
			}
			if exported {
				lines = append(lines, "func "+name+strings.TrimPrefix(types.ExprString(d.Type), "func"))
			}
		case *ast.GenDecl:
			lines = append(lines, declared(d)...)
		}
	}
	return lines
}

func dropNames(list *ast.FieldList) {
	if list == nil {
		return
	}
	var fields []*ast.Field
	for _, field := range list.List {
		fields = append(fields, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(len(field.Names), 1))...)
	}
	list.List = fields
}

func declared(d *ast.GenDecl) (lines []string) {
	// A constant with no value repeats the one before.
	var full *ast.ValueSpec
	for position, spec := range d.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if spec.Name.IsExported() {
				lines = append(lines, members(spec)...)
			}
		case *ast.ValueSpec:
			if spec.Values != nil || d.Tok == token.VAR {
				full = spec
			}
			for i, name := range spec.Names {
				line := fmt.Sprint(d.Tok, " ", name)
				if full.Type != nil {
					line += " " + types.ExprString(full.Type)
				}
				if i < len(full.Values) {
					line += " = " + strings.ReplaceAll(types.ExprString(full.Values[i]), "iota", fmt.Sprint(position))
				}
				if name.IsExported() {
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}

func members(spec *ast.TypeSpec) []string {
	head := "type " + spec.Name.Name
	var list *ast.FieldList
	switch t := spec.Type.(type) {
	case *ast.StructType:
		head, list = head+" struct", t.Fields
	case *ast.InterfaceType:
		head, list = head+" interface", t.Methods
	default:
		if spec.Assign.IsValid() {
			head += " ="
		}
		return []string{head + " " + types.ExprString(t)}
	}
	lines := []string{head}
	for _, field := range list.List {
		rest := types.ExprString(field.Type)
		if field.Tag != nil {
			rest += " " + field.Tag.Value
		}
		if field.Names == nil {
			lines = append(lines, head+", embeds "+rest)
		}
		for _, name := range field.Names {
			if name.IsExported() {
				lines = append(lines, head+", "+name.Name+" "+rest)
			}
		}
	}
	return lines
}
