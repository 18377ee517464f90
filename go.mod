module github.com/hilo/hilo

go 1.26.0

// Only the command needs these. The versions are old on purpose, so that importing hilo upgrades little.
require (
	github.com/rivo/uniseg v0.4.7
	github.com/spf13/cobra v1.9.1
	github.com/spf13/pflag v1.0.7
	golang.org/x/sys v0.42.0
	golang.org/x/term v0.40.0
	golang.org/x/text v0.3.8
	mvdan.cc/sh/v3 v3.13.0
)

require github.com/inconshreveable/mousetrap v1.1.0 // indirect
