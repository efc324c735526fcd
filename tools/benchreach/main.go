// Command benchreach prints the share of kube-scheduler's queue, cache, preemption and default plugins that a
// campaign has reached, and what is left. It counts only what can run under the default gates and configuration.
//
//	benchreach PACKAGE coverage.out
package main

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/cover"
)

const module = "k8s.io/kubernetes"

var measured = regexp.MustCompile(`^` + module + `/pkg/scheduler/(backend/queue|backend/cache|framework/preemption|framework/plugins)/`)

//go:embed unrunnable.txt
var unrunnable string

// matches reports whether a text is on the list, as a file, a function or a condition.
func matches(what, text string) bool {
	return slices.ContainsFunc(strings.Split(unrunnable, "\n"), func(line string) bool {
		pattern, ok := strings.CutPrefix(line, what+" ")
		return ok && regexp.MustCompile(pattern).MatchString(text)
	})
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: benchreach PACKAGE coverage.out")
	}
	root, err := exec.Command("go", "-C", os.Args[1], "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		log.Fatalf("finding %s: %v", module, err)
	}
	profiles, err := cover.ParseProfiles(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	type share struct{ reached, runnable, all int }
	shares, areas := map[string]share{}, []string{"all"}
	for _, profile := range profiles {
		area := measured.FindStringSubmatch(profile.FileName)
		if area == nil {
			continue
		}
		cannotRun, err := unrunnableLines(filepath.Join(strings.TrimSpace(string(root)), strings.TrimPrefix(profile.FileName, module)))
		if err != nil {
			log.Fatal(err)
		}
		if !slices.Contains(areas, area[1]) {
			areas = append(areas, area[1])
		}
		for _, block := range profile.Blocks {
			runnable := block.Count > 0 || !cannotRun(block.StartLine, block.EndLine)
			if runnable && block.Count == 0 && block.NumStmt > 0 {
				fmt.Printf("left: %s:%d, %d statements\n", strings.TrimPrefix(profile.FileName, module+"/pkg/scheduler/"), block.StartLine, block.NumStmt)
			}
			for _, name := range []string{"all", area[1]} {
				s := shares[name]
				if s.all += block.NumStmt; runnable {
					s.reached, s.runnable = s.reached+min(block.Count, 1)*block.NumStmt, s.runnable+block.NumStmt
				}
				shares[name] = s
			}
		}
	}
	fmt.Print("\n| Code | Statements | Can run | Reached |\n|---|--:|--:|--:|\n")
	for _, name := range areas {
		s := shares[name]
		fmt.Printf("| %s | %d | %d | %d (%.1f%%) |\n", name, s.all, s.runnable, s.reached, 100*float64(s.reached)/float64(max(s.runnable, 1)))
	}
}

// unrunnableLines returns a test of whether a range of a file's lines lies in something that is on the list.
func unrunnableLines(path string) (func(from, to int) bool, error) {
	files := token.NewFileSet()
	syntax, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var listed []ast.Node
	if matches("file", path) {
		listed = append(listed, syntax)
	}
	ast.Inspect(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "." + name
			}
			if matches("func", name) {
				listed = append(listed, node)
			}
		case *ast.IfStmt:
			if matches("if", types.ExprString(node.Cond)) {
				listed = append(listed, node.Body)
			}
		}
		return true
	})
	return func(from, to int) bool {
		return slices.ContainsFunc(listed, func(node ast.Node) bool {
			return files.Position(node.Pos()).Line <= from && to <= files.Position(node.End()).Line
		})
	}, nil
}
