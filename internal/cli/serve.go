package cli

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	var port int
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open an explorer page in the browser",
		Long: `Serve a page on which to play the game and see the plan, the reasons and the
growth of the cost. It listens on this machine only, needs no network, reads no
files and runs no commands. The address goes to stdout; Ctrl-C stops it.`,
		Example:           "  hilo serve\n  hilo serve --port 0",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().IntVar(&port, "port", 8016, "the `PORT` to listen on; 0 picks a free one")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return errors.New("serve takes no range; the page has controls for the problem")
		}
		if port < 0 || port > 65535 {
			return errors.New("--port must be from 0 to 65535")
		}
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
		if err != nil {
			return exitError{exitFailed, fmt.Errorf("%w; --port 0 picks a free port", err)}
		}
		defer listener.Close()
		fmt.Fprintf(a.out, "http://%v/\n", listener.Addr())
		if err := a.out.Flush(); err != nil {
			return err
		}
		if isTerminal(a.stderr) {
			a.note("open that address in a browser; Ctrl-C stops the server")
		}
		return exitError{exitFailed, web.Serve(cmd.Context(), listener)}
	}
	return cmd
}
