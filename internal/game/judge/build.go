package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// buildTimeout is generous, since Go's first build has to compile its standard library.
const buildTimeout = 5 * time.Minute

// A buildError is what the compiler says of a source that does not build, with the user's name for the file.
type buildError string

func (e buildError) Error() string { return string(e) }

// File builds a source with the user's own toolchain, in a temporary folder, and judges it. It calls the
// given function, or else runs the source as a program.
func (j Judge) File(ctx context.Context, source Source, call *Function) (Verdict, error) {
	dir, err := os.MkdirTemp("", "hilo-judge-")
	if err != nil {
		return Verdict{}, err
	}
	defer os.RemoveAll(dir)
	build := func(o buildOptions) (runner, error) { return source.build(ctx, o, dir, j.Timeout) }
	differ := func(a, b buildOptions) bool {
		return !reflect.DeepEqual(source.recipe(source, a), source.recipe(source, b))
	}

	s := solution{fromFile: true, function: call != nil}
	plain := buildOptions{Call: call}
	s.run, err = build(plain)
	if failure, failed := err.(buildError); failed {
		// A file that is complete by itself may clash with what LeetCode supplies.
		bare := buildOptions{Call: call, Bare: true}
		if differ(plain, bare) {
			s.run, err = build(bare)
		}
		if err != nil {
			return notCompiled(failure), ctx.Err()
		}
		plain = bare
	}
	if err != nil {
		return Verdict{}, err
	}

	checked := plain
	checked.Checked = true
	if differ(plain, checked) {
		s.buildChecked = func() (runner, error) { return build(checked) }
	}
	return j.judge(ctx, s)
}

// build follows one recipe, in a folder of its own within parent. The timeout is for each n.
func (s Source) build(ctx context.Context, o buildOptions, parent string, timeout time.Duration) (runner, error) {
	r := s.recipe(s, o)
	for _, tool := range []string{r.Build[0], r.Run[0]} {
		if _, err := exec.LookPath(tool); err != nil && tool != executable {
			return nil, fmt.Errorf("a %s file needs %s, which is not on the PATH; install it", s.name, tool)
		}
	}
	dir, err := newFolder(parent)
	if err == nil {
		err = writeFiles(dir, r.Files)
	}
	if err != nil {
		return nil, err
	}
	env := append(os.Environ(), r.Env...)

	var output head
	result, err := probe.Command{Args: r.Build, Dir: dir, Env: env, Timeout: buildTimeout, Output: &output}.Run(ctx, "")
	switch {
	case err != nil:
		return nil, err
	case result.Status == nil:
		return nil, fmt.Errorf("%s did not finish: %v", r.Build[0], result.Exit)
	case *result.Status != 0:
		return nil, s.compileErrors(string(output), dir)
	}

	p := program{probe.Command{Args: r.Run, Dir: dir, Env: env, Timeout: timeout}, &s}
	if r.Driven {
		return p.oneForAll, nil
	}
	return p.onePerN, nil
}

// writeFiles writes texts into dir, and makes the folders that their names need.
func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// newFolder makes a folder within parent, and returns its path as tools will print it.
func newFolder(parent string) (string, error) {
	dir, err := os.MkdirTemp(parent, "")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
