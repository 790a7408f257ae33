// Beckon is a self-hosted assistant for WhatsApp groups, which answers only when called.
package main

import (
	"os"

	"beckon/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Environ(), os.Stdin, os.Stdout, os.Stderr))
}
