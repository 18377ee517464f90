package game

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/page"
	"github.com/hilo/hilo/internal/solve/core"
)

func serveCommand(c *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open an explorer page in the browser",
		Long: `Serve a page on which to play the game, write a solution and have it judged, and
see the plan, the reasons and the growth of the cost. It listens on this machine
only, needs no network, reads no files and runs no commands: a solution runs in
the browser. The address goes to stdout; Ctrl-C stops it.`,
		Example:           "  hilo serve\n  hilo serve --port 0",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	portText := cmd.Flags().String("port", "8016", "the `PORT` to listen on; 0 picks a free one")

	a := app{Console: c, Command: cmd}
	return a.runs(func(args []string) {
		if len(args) > 0 {
			refuse("serve takes no range; the page has controls for the problem")
		}
		port := core.Must(console.WholeFlag("port", *portText, 0, 65535))
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err != nil {
			core.Fail(console.Failed(fmt.Errorf("%w; --port 0 picks a free port", err)))
		}
		defer listener.Close()
		fmt.Fprintf(c.Out, "http://%v/\n", listener.Addr())
		check(c.Out.Flush())
		if console.IsTerminal(c.Stderr) {
			c.Note("open that address in a browser; Ctrl-C stops the server")
		}
		core.Fail(console.Failed(page.Serve(cmd.Context(), listener)))
	})
}
