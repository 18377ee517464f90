// Command hilo finds the cheapest way to search when every question has a price.
package main

import (
	"os"

	"github.com/hilo/hilo/internal/cli"
)

func main() { os.Exit(cli.Main()) }
