package vocabulary

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"
)

// module finds the source of packages, and parses each when it is first asked for.
type module struct {
	root string
	file *modfile.File
	pkgs map[string]*pkg
}

type pkg struct {
	module    *module
	imports   []string
	functions []function
	// values holds its constants and variables.
	values map[string]value
}

type file struct {
	*pkg
	// paths is by the name of an import.
	paths map[string]string
}

type function struct {
	*ast.FuncDecl
	file *file
}

type value struct {
	ast.Expr
	file *file
}

func findModule(dir string) *module {
	for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			if parsed, err := modfile.Parse("go.mod", text, nil); err == nil && parsed.Module != nil {
				return &module{dir, parsed, map[string]*pkg{}}
			}
			break
		}
	}
	return nil
}

func within(importPath, modulePath string) bool {
	return strings.HasPrefix(importPath+"/", modulePath+"/")
}

func (m *module) holds(importPath string) bool { return within(importPath, m.file.Module.Mod.Path) }

func (m *module) imported(importPath string) *pkg {
	if m.holds(importPath) {
		return m.load(m.root+strings.TrimPrefix(importPath, m.file.Module.Mod.Path), "")
	}
	var from gomodule.Version
	for _, required := range m.file.Require {
		// The generator has the words of Kubernetes' own API, whose packages are huge.
		if within(importPath, required.Mod.Path) && len(required.Mod.Path) > len(from.Path) && required.Mod.Path != "k8s.io/api" {
			from = required.Mod
		}
	}
	if from.Path == "" {
		return &pkg{}
	}
	rest := strings.TrimPrefix(importPath, from.Path)
	for _, replaced := range m.file.Replace {
		if replaced.Old.Path == from.Path {
			from = replaced.New
		}
	}
	if from.Version == "" && filepath.IsAbs(from.Path) {
		return m.load(from.Path+rest, "")
	} else if from.Version == "" {
		return m.load(filepath.Join(m.root, from.Path)+rest, "")
	}
	// The plugin's dependencies lie where ours do.
	ours, _ := runtime.FuncForPC(reflect.ValueOf(modfile.Parse).Pointer()).FileLine(reflect.ValueOf(modfile.Parse).Pointer())
	cache, _, cached := strings.Cut(ours, "/golang.org/x/mod@")
	if !cached {
		return m.load(filepath.Join(m.root, "vendor", importPath), "")
	}
	escaped, _ := gomodule.EscapePath(from.Path) // The module builds.
	return m.load(cache+"/"+escaped+"@"+from.Version+rest, "")
}

// load leaves out tests, but for the one that is named, and generated files.
func (m *module) load(dir, named string) *pkg {
	if m.pkgs[dir+named] != nil {
		return m.pkgs[dir+named]
	}
	p := &pkg{module: m, values: map[string]value{}}
	m.pkgs[dir+named] = p
	entries, _ := os.ReadDir(dir) // What cannot be read teaches nothing.
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if name != named && (!strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(entry.Name(), "generated")) {
			continue
		}
		if syntax, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution); err == nil {
			p.add(syntax)
		}
	}
	return p
}

func (p *pkg) add(syntax *ast.File) {
	f := &file{p, map[string]string{}}
	for _, spec := range syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // It has been parsed.
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		f.paths[name], p.imports = importPath, append(p.imports, importPath)
	}
	for _, declaration := range syntax.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			p.functions = append(p.functions, function{declaration, f})
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
					for i, name := range spec.Names {
						p.values[name.Name] = value{spec.Values[i], f}
					}
				}
			}
		}
	}
}

// constant returns the text that an expression always has. The source has compiled, so no value rests on itself.
func (f *file) constant(e ast.Expr) (string, bool) {
	var named value
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.BinaryExpr:
		left, okLeft := f.constant(e.X)
		right, okRight := f.constant(e.Y)
		return left + right, okLeft && okRight && e.Op == token.ADD
	case *ast.CallExpr:
		if _, name := lastName(e.Fun); len(e.Args) == 1 && (name == "string" || name == "ResourceName") {
			return f.constant(e.Args[0])
		}
	case *ast.Ident:
		named = f.values[e.Name]
	case *ast.SelectorExpr:
		if name, ok := e.X.(*ast.Ident); ok && f.paths[name.Name] != "" {
			named = f.module.imported(f.paths[name.Name]).values[e.Sel.Name]
		}
	}
	if named.Expr == nil {
		return "", false
	}
	return named.file.constant(named.Expr)
}
