package config_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"beckon/internal/config"
)

var (
	sectionHeading = regexp.MustCompile(`^## (?:\[+(\w+)\]+|(Top level)|.*)`)
	keyRow         = regexp.MustCompile("^\\| `(\\w+)` \\| (?:`([^`]+)` \\|)?")
)

// reference reads the keys of the settings reference, and a file that sets each to its stated default.
func reference(t *testing.T) (keys []string, defaults string) {
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	prefix, listsKeys := "", false
	for line := range strings.Lines(string(page)) {
		if heading := sectionHeading.FindStringSubmatch(line); heading != nil {
			prefix, listsKeys = strings.TrimPrefix(heading[1]+".", "."), heading[1]+heading[2] != ""
			if heading[1] != "" && heading[1] != "groups" {
				defaults += "[" + heading[1] + "]\n"
			}
		} else if row := keyRow.FindStringSubmatch(line); row != nil && listsKeys {
			keys = append(keys, prefix+row[1])
			if row[2] != "" {
				defaults += row[1] + " = " + row[2] + "\n"
			}
		}
	}
	return keys, defaults
}

func TestTheReferenceListsEveryKey(t *testing.T) {
	documented, _ := reference(t)
	if got, want := slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(config.Keys())); !slices.Equal(got, want) {
		t.Errorf("docs/settings.md has\n%v\nand the code has\n%v", got, want)
	}
}

func TestTheReferenceStatesTheDefaults(t *testing.T) {
	home := config.Home(t.TempDir())
	load := func() string {
		settings, err := config.Load(home, nil)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprintf("%+v", *settings)
	}
	builtIn := load()
	_, defaults := reference(t)
	if err := os.WriteFile(home.Settings(), []byte(defaults), 0o600); err != nil {
		t.Fatal(err)
	}
	if stated := load(); stated != builtIn {
		t.Errorf("docs/settings.md gives\n%s\nand the code\n%s", stated, builtIn)
	}
}
