package export

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schedshake/schedshake/internal/binary"
)

const (
	module        = "github.com/schedshake/schedshake/"
	reproVariable = "reproPath"
)

// Setup is the Go code that starts a target.
type Setup struct {
	pkg, fuzz string
	imports   []string
	// body replays the repro, with t and reproVariable.
	body string
	// binary says that the scheduler is no part of the test's own build.
	binary bool
	// stock is the expression for a stock target.
	stock string
}

// StockSetup returns the setup of a target that schedshake ships, with no options.
func StockSetup(target string) (Setup, error) {
	pkg, ok := map[string]string{"": "reference", "reference": "reference", "kube-scheduler": "kube"}[target]
	if !ok {
		return Setup{}, fmt.Errorf("the scenario is for %s: name the PACKAGE that has its fuzz test, or its BINARY", target)
	}
	return Setup{
		pkg: "regression_test", imports: []string{strconv.Quote(module + "harness"), strconv.Quote(module + "targets/" + pkg)},
		body: fmt.Sprintf("harness.Replay(t, %s.Scheduler(), %s)", pkg, reproVariable), stock: pkg + ".Scheduler()",
	}, nil
}

// BinarySetup returns the setup of a scheduler binary, from the words that name it to stress.
func BinarySetup(arguments []binary.Argument) Setup {
	var words, variables []string
	for _, argument := range arguments {
		word := strconv.Quote(argument.Text)
		if argument.Variable != "" {
			word, variables = strings.TrimPrefix(word+"+os.Getenv("+strconv.Quote(argument.Variable)+")", `""+`), append(variables, strconv.Quote(argument.Variable))
		}
		words = append(words, word)
	}
	body := fmt.Sprintf(onBinary, strings.Join(words, ", "))
	if len(variables) > 0 {
		body = fmt.Sprintf(needsVariables, strings.Join(variables, ", ")) + body
	}
	return Setup{pkg: "regression_test", imports: []string{`"os/exec"`}, binary: true, body: body}
}

// SetupOf takes the setup from the source of a folder's fuzz function, so that the test
// has the same plugins and options. The name may be empty if there is only one.
func SetupOf(dir, name string) (Setup, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Setup{}, err
	}
	var found []Setup
	var names []string
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Size() == 0 {
			// The shell has just made the file that our output goes to.
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		if err != nil {
			return Setup{}, err
		}
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || !strings.HasPrefix(function.Name.Name, "Fuzz") || name != "" && function.Name.Name != name {
				continue
			}
			if setup, ok := rewrite(file, function); ok {
				found, names = append(found, setup), append(names, setup.fuzz)
			}
		}
	}
	switch len(found) {
	case 0:
		return Setup{}, fmt.Errorf("%s has no %s that itself calls harness.Fuzz", dir, strings.TrimSpace("fuzz function "+name))
	case 1:
		return found[0], nil
	}
	return Setup{}, fmt.Errorf("%s has several fuzz functions: choose one of %s with --fuzz", dir, strings.Join(names, ", "))
}

// rewrite turns a call of harness.Fuzz into one of harness.Replay.
func rewrite(file *ast.File, function *ast.FuncDecl) (Setup, bool) {
	parameters := function.Type.Params.List
	if function.Body == nil || len(parameters) != 1 || len(parameters[0].Names) != 1 {
		return Setup{}, false
	}
	f, calls := parameters[0].Names[0].Name, false
	qualifiers, fields := map[string]bool{}, map[*ast.Ident]bool{}
	ast.Inspect(function.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			if callee, ok := node.Fun.(*ast.SelectorExpr); ok && callee.Sel.Name == "Fuzz" && len(node.Args) >= 2 {
				callee.Sel.Name, node.Args, calls = "Replay", slices.Insert(node.Args, 2, ast.Expr(ast.NewIdent(reproVariable))), true
			}
		case *ast.SelectorExpr:
			if fields[node.Sel] = true; isName(node.X) {
				qualifiers[node.X.(*ast.Ident).Name] = true
			}
		case *ast.Ident:
			if node.Name == f && !fields[node] {
				node.Name = "t"
			}
		}
		return true
	})
	var body strings.Builder
	if !calls || format.Node(&body, token.NewFileSet(), function.Body.List) != nil {
		return Setup{}, false
	}
	setup := Setup{pkg: file.Name.Name, fuzz: function.Name.Name, body: body.String()}
	for _, spec := range file.Imports {
		if spec.Name != nil && qualifiers[spec.Name.Name] {
			setup.imports = append(setup.imports, spec.Name.Name+" "+spec.Path.Value)
		} else if spec.Name == nil && slices.ContainsFunc(likelyNames(spec.Path.Value), func(name string) bool { return qualifiers[name] }) {
			setup.imports = append(setup.imports, spec.Path.Value)
		}
	}
	return setup, true
}

func isName(expression ast.Expr) bool {
	_, ok := expression.(*ast.Ident)
	return ok
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// likelyNames lists what the package of a quoted import path may be called.
func likelyNames(quoted string) []string {
	path := strings.Trim(quoted, "\"`")
	last := filepath.Base(majorVersion.ReplaceAllString(path, ""))
	return append(strings.Split(last, "-"), filepath.Base(path), strings.ReplaceAll(last, "-", ""))
}
