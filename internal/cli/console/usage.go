package console

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Usage writes how a command is used. The flags that its examples show are the common ones, and come first.
func Usage(cmd *cobra.Command) error {
	var common, others pflag.FlagSet // These keep their flags in the order in which they are added.
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if slices.Contains(strings.Fields(cmd.Example), "--"+f.Name) {
			common.AddFlag(f)
		} else {
			others.AddFlag(f)
		}
	})
	cmd.Printf("Usage:\n  %s\n\nExamples:\n%s\n\n", cmd.UseLine(), cmd.Example)
	if common.HasFlags() {
		cmd.Printf("Common flags:\n%s\nOther flags:\n%s", common.FlagUsages(), others.FlagUsages())
	} else {
		cmd.Printf("Flags:\n%s", others.FlagUsages())
	}
	return nil
}
