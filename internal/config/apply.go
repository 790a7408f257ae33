package config

import (
	"fmt"
	"slices"
	"strings"
)

const variablePrefix = "BECKON_"

// applyFile sets the keys from all of the file but its groups.
func applyFile(doc document, keys []key) error {
	headers := headersOf(keys)
	for i, t := range doc.tables {
		header := "[" + t.name + "]"
		if t.repeated {
			header = "[" + header + "]"
		}
		if i > 0 && !slices.Contains(headers, header) {
			return fmt.Errorf("%s: unknown section %s; the sections are %s", doc.where(t.header), header, strings.Join(headers, ", "))
		}
		if t.name == groupsSection {
			continue
		}
		if err := applyTable(doc, t, keys); err != nil {
			return err
		}
	}
	return nil
}

func applyTable(doc document, t table, keys []key) error {
	for _, e := range t.entries {
		in, name := doc.input(t, e), t.fullName(e)
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
		if i < 0 {
			return fmt.Errorf("%s: unknown key; %s", in.origin, suggestKey(name, keys))
		}
		if err := keys[i].set(in); err != nil {
			return fmt.Errorf("%s: %w", in.origin, err)
		}
	}
	return nil
}

func applyEnvironment(environ []string, keys []key) error {
	var variables, sections []string
	for _, k := range keys {
		name := variableFor(k.name)
		variables = append(variables, name)
		if section, _ := splitKey(k.name); section != "" {
			sections = append(sections, variableFor(section+"."))
		}
		if raw, ok := lookupEnv(environ, name); ok {
			if err := k.set(input{raw: raw, fromEnv: true, origin: name}); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	// Outside the sections a variable may be something other than a setting, as BECKON_HOME is.
	for _, pair := range environ {
		name, _, _ := strings.Cut(pair, "=")
		inSection := slices.ContainsFunc(sections, func(section string) bool { return strings.HasPrefix(name, section) })
		if inSection && !slices.Contains(variables, name) {
			near, _ := nearest(name, variables)
			return fmt.Errorf("%s: unknown setting; unset it, or did you mean %s?", name, near)
		}
	}
	return nil
}

func variableFor(name string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(name, ".", "_"))
}

func splitKey(name string) (section, short string) {
	if section, short, ok := strings.Cut(name, "."); ok {
		return section, short
	}
	return "", name
}

func headersOf(keys []key) []string {
	var headers []string
	for _, k := range keys {
		if section, _ := splitKey(k.name); section != "" && !slices.Contains(headers, "["+section+"]") {
			headers = append(headers, "["+section+"]")
		}
	}
	return append(headers, "[["+groupsSection+"]]")
}
