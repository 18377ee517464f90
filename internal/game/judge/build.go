package judge

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// buildTimeout is generous, since Go's first build has to compile its standard library.
const buildTimeout = 5 * time.Minute

// A BuildError is a source that does not build.
type BuildError struct {
	Output string // This is what the compiler says, with the user's name for the file.
}

func (e *BuildError) Error() string { return "the solution does not compile:\n" + e.Output }

// A File is a source file that has been built in a temporary folder.
type File struct {
	Solution
	source  Source
	timeout time.Duration
	dir     string
}

// Build builds a source with the user's own toolchain. The solution calls the given function, or
// else runs the source as a program. The timeout is for each n. The caller must close the file.
func Build(ctx context.Context, source Source, call *Function, timeout time.Duration) (*File, error) {
	dir, err := os.MkdirTemp("", "hilo-judge-")
	if err != nil {
		return nil, err
	}
	f := &File{source: source, timeout: timeout, dir: dir}
	if err := f.build(ctx, Options{Call: call}); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close removes all that was built.
func (f *File) Close() error { return os.RemoveAll(f.dir) }

func (f *File) build(ctx context.Context, plain Options) (err error) {
	f.Solution, err = f.buildWith(ctx, plain)

	// A file that is complete by itself may clash with what LeetCode supplies.
	bare := plain
	bare.Bare = true
	if _, failed := errors.AsType[*BuildError](err); failed && f.differ(plain, bare) {
		if s, bareErr := f.buildWith(ctx, bare); bareErr == nil {
			f.Solution = s
			plain = bare
			err = nil
		}
	}

	checked := plain
	checked.Checked = true
	if f.differ(plain, checked) {
		f.Check = func(ctx context.Context, n uint64) (Run, error) { return f.check(ctx, checked, n) }
	}
	return err
}

// differ reports whether two options make any difference in the language of f.
func (f *File) differ(a, b Options) bool {
	return !reflect.DeepEqual(f.source.Recipe(a), f.source.Recipe(b))
}

// check runs a checked build on n. Not every toolchain can make or run one, and that is no fault
// of the solution.
func (f *File) check(ctx context.Context, checked Options, n uint64) (Run, error) {
	s, err := f.buildWith(ctx, checked)
	if err != nil {
		return Run{}, ctx.Err()
	}
	run, err := s.Alone(ctx, n)
	if run.Place == "" {
		return Run{}, err
	}
	return run, err
}

// buildWith follows one recipe, in a folder of its own.
func (f *File) buildWith(ctx context.Context, o Options) (Solution, error) {
	recipe := f.source.Recipe(o)
	for _, tool := range recipe.Tools() {
		if _, err := exec.LookPath(tool); err != nil {
			return Solution{}, fmt.Errorf("a %s file needs %s, which is not on the PATH; install it", f.source.Name, tool)
		}
	}
	dir, err := writeFiles(f.dir, recipe.Files)
	if err != nil {
		return Solution{}, err
	}
	env := append(os.Environ(), recipe.Env...)

	var output head
	compiler := probe.Command{Args: recipe.Build, Dir: dir, Env: env, Timeout: buildTimeout, Output: &output}
	result, err := compiler.Run(ctx, "")
	if err != nil {
		return Solution{}, err
	}
	if result.Status == nil {
		return Solution{}, fmt.Errorf("%s did not finish: %v", recipe.Build[0], result.Exit)
	}
	if !succeeded(result) {
		return Solution{}, &BuildError{f.source.CompileErrors(withoutFolder(string(output), dir))}
	}

	command := probe.Command{Args: recipe.Run, Dir: dir, Env: env, Timeout: f.timeout}
	s := oneProcessEach(command)
	if recipe.Driven {
		s = oneProcessForAll(command)
	}
	return Solution{Runs: f.placingCrashes(s, dir), FromFile: true, Function: o.Call != nil}, nil
}

// placingCrashes returns the runs of s, which was built in dir, in terms of the user's own file.
func (f *File) placingCrashes(s Solution, dir string) func(context.Context, []uint64) iter.Seq2[Run, error] {
	return func(ctx context.Context, ns []uint64) iter.Seq2[Run, error] {
		return func(yield func(Run, error) bool) {
			for run, err := range s.Runs(ctx, ns) {
				if run.Errors != "" {
					stderr := withoutFolder(run.Errors, dir)
					run.Errors = f.source.Rename(stderr)
					if run.Crash != "" {
						run.Cause, run.Place = f.source.Crash(stderr)
					}
				}
				if !yield(run, err) {
					return
				}
			}
		}
	}
}

// writeFiles writes files into a new folder within parent, and returns that as tools will name it.
func writeFiles(parent string, files map[string]string) (string, error) {
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// withoutFolder takes a folder off the front of the paths in a tool's output.
func withoutFolder(output, dir string) string {
	output = strings.ReplaceAll(output, "file://"+dir+"/", "")
	return strings.ReplaceAll(output, dir+string(filepath.Separator), "")
}
