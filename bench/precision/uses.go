// Prints where each name in a module is defined, as JSON keyed by "path:line:name".
// Only the standard library and the module itself are loaded, so names from other modules stay unknown.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

type loader struct {
	root, module string
	positions    *token.FileSet
	standard     types.Importer
	packages     map[string]*types.Package
	uses         map[string]place
}

func (l *loader) Import(path string) (*types.Package, error) {
	if path == l.module || strings.HasPrefix(path, l.module+"/") {
		if l.packages[path] == nil {
			dir := filepath.Join(l.root, strings.TrimPrefix(path, l.module))
			found, _ := build.ImportDir(dir, 0)
			l.packages[path] = l.check(path, dir, found.GoFiles)
		}
		return l.packages[path], nil
	}
	if strings.Contains(strings.Split(path, "/")[0], ".") {
		return nil, errors.New("another module")
	}
	return l.standard.Import(path)
}

func (l *loader) check(path, dir string, names []string) *types.Package {
	var files []*ast.File
	for _, name := range names {
		if file, err := parser.ParseFile(l.positions, filepath.Join(dir, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: l, Error: func(error) {}}
	checked, _ := config.Check(path, l.positions, files, &info)
	for name, object := range info.Uses {
		use, home := l.positions.Position(name.Pos()), l.positions.Position(object.Pos())
		if _, isPackage := object.(*types.PkgName); isPackage || !home.IsValid() {
			home = token.Position{Filename: "/"}
		}
		l.uses[fmt.Sprintf("%s:%d:%s", use.Filename, use.Line, name.Name)] = place{home.Filename, home.Line}
	}
	return checked
}

func main() {
	root, positions := os.Args[1], token.NewFileSet()
	manifest, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		log.Fatal(err)
	}
	module := string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	standard := importer.ForCompiler(positions, "source", nil)
	l := &loader{root, module, positions, standard, map[string]*types.Package{}, map[string]place{}}
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			found, _ := build.ImportDir(dir, 0)
			path := module + strings.TrimPrefix(dir, root)
			l.check(path, dir, append(found.GoFiles, found.TestGoFiles...))
			l.check(path+"_test", dir, found.XTestGoFiles)
		}
		return err
	})
	json.NewEncoder(os.Stdout).Encode(l.uses)
}
