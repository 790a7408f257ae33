package openai

import (
	"flag"
	"log"
	"testing"
)

func TestMain(m *testing.M) {
	// These tests mostly wait between retries, so many can run at once. The command line can still set another number.
	if err := flag.Set("test.parallel", "16"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
