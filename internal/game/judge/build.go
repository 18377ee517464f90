package judge

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// copyName is the name of the copy of a source, without its extension.
const copyName = "hilo_solution"

// buildTimeout is generous, since Go's first build has to compile its standard library.
const buildTimeout = 5 * time.Minute

//go:embed templates
var templates embed.FS

// A buildError is what the compiler says of a source that does not build, with the user's name for the file.
type buildError string

func (e buildError) Error() string { return string(e) }

// A builder builds a source with one toolchain, for a judge.
type builder struct {
	Judge
	Source
	call      *Function // If it is nil, the source is a program that reads n from stdin.
	toolchain layer
	parent    string // Each build gets a folder in this one.
}

// File builds a source with the user's own toolchain, in a temporary folder, and judges it. It calls the
// given function, or else runs the source as a program. If no toolchain works, that is an error and no verdict.
func (j Judge) File(ctx context.Context, source Source, call *Function) (Verdict, error) {
	// Tools print the folder's real path, which has to be taken out of what they say.
	// If that cannot be found, the folder cannot be made either.
	temp, _ := filepath.Abs(os.TempDir())
	temp, _ = filepath.EvalSymlinks(temp)
	dir, err := os.MkdirTemp(temp, "hilo-judge-")
	if err != nil {
		return Verdict{}, err
	}
	defer os.RemoveAll(dir)

	var broken error
	for _, toolchain := range source.toolchains {
		b := builder{j, source, call, toolchain, dir}
		v, err := b.verdict(ctx)
		if v.Result == Right || v.N > 1 || v.Got != "" {
			return v, err
		}
		// Not one answer has come, which may be the fault of the toolchain.
		fault := b.tryToolchain(ctx)
		if fault == nil {
			return v, err
		}
		broken = cmp.Or(broken, fault)
	}
	return Verdict{}, cmp.Or(ctx.Err(), broken)
}

// verdict builds the source and judges it.
func (b builder) verdict(ctx context.Context) (Verdict, error) {
	saved := b
	layers := b.program
	if b.call != nil {
		b.dropRivals(*b.call)
		layers = slices.Insert(slices.Clip(b.leetCode), 0, b.function)
	}
	run, err := b.build(ctx, layers...)
	failure, failed := err.(buildError)
	if failed && b.call != nil {
		// A file that is complete by itself may clash with what LeetCode supplies, or need what was left out.
		b, layers = saved, layers[:1]
		run, err = b.build(ctx, layers...)
	}
	switch {
	case err != nil && failed:
		return notCompiled(failure), nil
	case err != nil:
		return Verdict{}, err
	}

	s := solution{run: run, fromFile: true, function: b.call != nil}
	if b.checks != "" {
		s.buildChecked = sync.OnceValues(func() (runner, error) { return b.build(ctx, append(layers, layer{build: b.checks})...) })
	}
	return b.judge(ctx, s)
}

// tryToolchain returns an error unless the language's sample is found right.
func (b builder) tryToolchain(ctx context.Context) error {
	tool := strings.Fields(b.toolchain.build)[0]
	if _, err := exec.LookPath(tool); err != nil {
		return fmt.Errorf("a %s file needs %s, which is not on the PATH; install it", b.name, tool)
	}
	b.Judge = Judge{Last: 1, Timeout: buildTimeout}
	b.Source = b.Language.Source("sample", b.sample)
	b.call, b.checks = &b.Attempts("")[0], ""
	v, err := b.verdict(ctx)
	if err == nil && v.Result != Right {
		return fmt.Errorf("%s does not work; mend it, or install it anew. Even a right %s solution of one line gives this:\n%v", tool, b.name, v)
	}
	return err
}

// merge returns the copy of the source, and one layer that is the sum of the toolchain and of those
// given that count.
func (b builder) merge(layers ...layer) (text string, sum layer) {
	sum.extension = strings.Fields(b.extensions)[0]
	for _, l := range append([]layer{b.toolchain}, layers...) {
		if b.has(l.when) {
			b.erase(l.erase, l.word)
			sum.before += l.before
			sum.after += l.after
			sum.build += " " + l.build
			sum.run += " " + l.run
			sum.extension = cmp.Or(l.extension, sum.extension)
			sum.perN = sum.perN || l.perN
		}
	}
	// A compiler blames the end of its input for a missing brace, so nothing may follow such a text.
	if len(openBraces(b.code)) > 0 {
		sum.after = ""
	}
	return sum.before + b.text, sum
}

// build writes the copy and the templates into a new folder, and builds them with the given layers.
func (b builder) build(ctx context.Context, layers ...layer) (runner, error) {
	text, sum := b.merge(layers...)
	file := copyName + sum.extension
	entry := *cmp.Or(b.call, b.main())
	placeholders := strings.NewReplacer("{file}", file, "{folder}", b.dir, "{function}", entry.String(), "{callee}", b.callee(entry))
	command := func(line string) (args []string) {
		for word := range strings.FieldsSeq(line) {
			args = append(args, placeholders.Replace(word))
		}
		return args
	}
	dir := filepath.Join(b.parent, rand.Text())
	files, _ := fs.Sub(templates, "templates") // That is a valid name.
	err := cmp.Or(os.CopyFS(dir, files), os.WriteFile(filepath.Join(dir, file), []byte(text+placeholders.Replace(sum.after)), 0o666))
	if err != nil {
		return nil, err
	}
	env := append(os.Environ(), strings.Fields(environment)...)

	var output tail
	result, err := probe.Command{Args: command(sum.build), Dir: dir, Env: env, Timeout: buildTimeout, Output: &output}.Run(ctx, "")
	switch {
	case err != nil:
		return nil, err
	case result.Status == nil:
		return nil, fmt.Errorf("the build did not finish: %v", result.Exit)
	case *result.Status != 0:
		return nil, b.compileErrors(string(output), dir)
	}

	p := program{probe.Command{Args: command(sum.run), Dir: dir, Env: env, Timeout: b.Timeout}, &b.Source}
	if sum.perN {
		return p.onePerN, nil
	}
	return runner(p.oneForAll).inLanes, nil
}
